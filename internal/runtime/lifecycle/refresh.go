package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
)

// Refresh returns the live values of what the prior state owns, and the object.
// Both are nil where the object is gone, or where the read failed. A job that is gone keeps its values.
func (in *Instance) Refresh(ctx context.Context) (*rules.Owned, *api.Object) {
	live, err := in.Dialect.Read(ctx, in.Prior.Ref, in.Record.ResourceVersion)
	switch createID := in.Record.CreateID; {
	case errors.Is(err, api.ErrNotFound) && keepsDeletedJob(ctx, in, in.Prior):
		return in.Prior, nil
	case errors.Is(err, api.ErrNotFound), err == nil && createID != "" && createID != live.CreateID:
		in.Record = rules.Record{} // Terraform hands it on to the plan of the next object.
		return nil, nil
	case err != nil:
		in.Fail("read", err)
		return nil, nil
	}

	f, _ := in.facts(ctx, nil, live) // The built-in schema is good enough to refresh.
	now, record, findings := rules.Refresh(f)
	if f.Record = record; record.Format == 0 {
		f.Record.Adopted = in.Dialect.Adopts(live) // Once only: any writer can drop the annotation of our create.
	}
	in.Report(findings...)
	f.Record = in.refreshPending(ctx, f, now)
	now.Unmanaged = in.recordUnmanaged(f, now)
	return now, live
}

// refreshPending returns the record with whether what is stored has taken effect.
func (in *Instance) refreshPending(ctx context.Context, f rules.Facts, now *rules.Owned) rules.Record {
	live, ready := f.Live, f.Live.Condition("Ready").Status
	if ready != "True" && ready != "" && f.Record.Pending == nil && f.Record.ResourceVersion != "" && !in.isJob() &&
		!reflect.DeepEqual(f.OwnedSpec(now), f.OwnedSpec(f.Prior)) {
		// An apply that was killed leaves this: stored values that state never heard of.
		f.Record.Pending = rules.UnknownCheckpoint
	}
	settled := ready == "True" && live.ResourceVersion != f.Record.ResourceVersion
	if f.Record.Pending != nil {
		_, err := in.Dialect.Settle(ctx, Wait{Ref: now.Ref, Write: Write{live, f.Record.Pending}, Workloads: waitsForWorkloads(ctx, in, now, live), Once: true})
		settled = err == nil
	}
	if settled {
		return rules.RecordSettled(f, now)
	}
	return f.Record
}

// Import returns what a configuration must set to describe an object, or nil after a failure.
func (in *Instance) Import(ctx context.Context, live *api.Object, asJSON bool) *rules.Owned {
	f, err := in.facts(ctx, nil, live)
	if err != nil {
		in.Fail("read", fmt.Errorf("%w\n\nWithout the cluster's defaults, an import cannot tell what was set", err))
		return nil
	}
	owned, _ := rules.Import(f, asJSON) // The attribute unmanaged_fields lists what is left out.
	return owned
}
