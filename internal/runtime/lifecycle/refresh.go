package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Refresh returns the live values of what the prior state owns, and the object.
// Both are nil where the object is gone, or where the read failed. A job that is gone keeps its values.
func (in *Instance) Refresh(ctx context.Context) (*Owned, *api.Object) {
	in.open(nil)
	prior, record := in.Prior, &in.Record
	live, err := in.Dialect.Read(ctx, prior.Ref, record.ResourceVersion)
	if errors.Is(err, api.ErrNotFound) && in.isJob() && record.CreateID == "" {
		return prior, nil
	}
	if errors.Is(err, api.ErrNotFound) || err == nil && record.CreateID != "" && record.CreateID != live.CreateID {
		return nil, nil
	}
	if err != nil {
		in.Fail("read", err)
		return nil, nil
	}
	in.see(live.Spec)
	if prior.UID != "" && prior.UID != live.UID {
		in.add(Finding{Rule: "namesake", Title: ObjectName + " was recreated outside Terraform",
			Text: "The object has a new uid, so its data may not be the same, or the provider points at another cluster. " +
				"Terraform now manages this object."})
		*record = Record{FormerUID: prior.UID, Kept: record.Kept, WriteOnly: record.WriteOnly}
	}
	if record.Format == 0 {
		record.Adopted = in.Dialect.Adopts(live) // Once only: any writer can drop the mark of our create.
	}
	record.noteLive(in.Kind.Fields, live)

	schema, _ := in.Cluster.Schema(ctx) // The built-in one is good enough to refresh.
	now := *prior
	var misfits, more []spec.Path
	now.Typed, misfits = in.Kind.Fields.Refresh(prior.Typed, live.Spec, schema.Schema)
	if prior.Extra != nil {
		values, removals := schema.Removals(prior.Extra)
		now.Extra, more = in.Kind.Fields.Refresh(values, live.Spec, schema.Schema)
		for _, at := range removals {
			if _, isBack := at.Get(live.Spec); !isBack {
				now.Extra = at.Set(now.Extra, nil)
			}
		}
	}
	if misfits = append(misfits, more...); len(misfits) > 0 {
		in.add(Finding{Rule: "misfit", Title: ObjectName + " holds values of the wrong type",
			Text: "These read as unset, and the next apply writes the configured values: " + strings.Join(in.labels(misfits, in.named(prior)), ", ") + "."})
	}
	now.Labels, now.Annotations = refreshKeys(prior.Labels, live.Labels), refreshKeys(prior.Annotations, live.Annotations)
	if prior.Protected != nil && live.Protected {
		now.Protected = new(true) // A mark that was dropped lifts no protection: the next apply puts it back.
	}
	in.refreshPending(ctx, &now, live)
	now.Unmanaged = in.noteUnmanaged(&now, live, schema)
	return &now, live
}

// refreshPending notes whether what is stored has taken effect, and warns of an object that is failing or going.
func (in *Instance) refreshPending(ctx context.Context, now *Owned, live *api.Object) {
	ready := live.Condition("Ready")
	moved := !reflect.DeepEqual(in.named(now), in.named(in.Prior))
	if moved && !in.isJob() && in.Record.Pending == nil && in.Record.ResourceVersion != "" && ready.Status != "True" && ready.Status != "" {
		// An apply that was killed leaves this: stored values that state never heard of.
		in.Record.Pending = orUnmarked(nil)
	}
	settled := ready.Status == "True" && live.ResourceVersion != in.Record.ResourceVersion
	if in.Record.Pending != nil {
		_, err := in.Dialect.Settle(ctx, Wait{Ref: now.Ref, Write: Write{live, in.Record.Pending}, Workloads: now.Workloads, Once: true})
		settled = err == nil
	}
	if settled {
		in.Record.noteSettled(in.named(now), live)
	}
	switch {
	case live.Deleting:
		in.add(Finding{Rule: "deleting", Title: ObjectName + " is being deleted",
			Text: "It cannot be updated. Once it is gone, the next plan creates it again."})
	case ready.Status == "False":
		in.add(Finding{Rule: "failing", Title: ObjectName + " is not ready", Quote: ready.String()})
	}
}

// noteUnmanaged returns the labels of what others stored, and warns of those that
// the prior state did not list. Without the cluster's defaults we cannot tell, and nothing changes.
func (in *Instance) noteUnmanaged(owner *Owned, live *api.Object, schema *Schema) []string {
	var known []string
	if in.Prior != nil {
		known = in.Prior.Unmanaged
	}
	if !schema.fromCluster() {
		return known
	}
	paths := in.unowned(owner, live.Spec, schema)
	in.Record.Seen = in.digests(paths, live.Spec)
	labels := in.labels(in.unmanaged(paths), live.Spec)
	known = slices.Sorted(slices.Values(known))
	if fresh := slices.DeleteFunc(slices.Clone(labels), func(label string) bool {
		_, found := slices.BinarySearch(known, label)
		return found
	}); len(fresh) > 0 {
		in.add(Finding{Rule: "unmanaged", Title: "Someone else stored values in " + ObjectName,
			Text: "These are not in the configuration: " + strings.Join(fresh, ", ") + ". unmanaged_fields lists them. " +
				"An update keeps them, unless its plan says otherwise. Configure a value to manage it."})
	}
	return labels
}

// Import returns what a configuration must name to describe an object: the
// values that differ from the defaults, secrets aside. They go into Extra where
// the configuration will be JSON.
func (in *Instance) Import(ctx context.Context, ref api.Ref, live *api.Object, asJSON bool) *Owned {
	in.see(live.Spec)
	schema, err := in.Cluster.Schema(ctx)
	if err != nil {
		in.Fail("read", fmt.Errorf("%w\n\nWithout the cluster's defaults, an import cannot tell what was set", err))
		return nil
	}
	owned := &Owned{Ref: ref, UID: live.UID}
	values, _ := in.Kind.Fields.Importable(live.Spec, live.WriteOnly)
	if asJSON {
		owned.Extra = in.Kind.Fields.ImportJSON(values, schema.Schema)
	} else {
		owned.Typed = in.Kind.Fields.Import(values, schema.Schema)
	}
	if live.Protected {
		owned.Protected = new(true)
	}
	owned.Unmanaged = in.labels(in.unowned(owned, live.Spec, schema), live.Spec)
	return owned
}
