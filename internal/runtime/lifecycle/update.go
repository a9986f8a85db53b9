package lifecycle

import (
	"context"
	"errors"
	"fmt"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
)

// errReported ends a write whose reasons are among the findings already.
var errReported = errors.New("the write was refused")

// Update merges a configuration into what is stored now, and waits as configured.
// Where it fails before a write is known to have landed, Exists is false: the prior state stands.
func (in *Instance) Update(ctx context.Context, planned *rules.Owned) Outcome {
	f, _ := in.facts(ctx, planned, nil)
	in.Record = f.Record
	p := rules.Propose(f)
	changesSpec := p.WritesSpec && !in.isJob() // The plan let a job change only how a value is spelt.
	if !changesSpec && !p.WritesMetadata && !p.ResumesWait {
		return Outcome{Exists: true}
	}
	written, sent, err := in.write(ctx, planned)
	switch {
	case errors.Is(err, api.ErrNotFound) && in.isJob():
		in.Record.Protected = p.Content.Protected // Only the record is left to hold it.
		return Outcome{Exists: true}
	case err != nil:
		if sent && changesSpec && planned.WaitForReady && !api.OutOfReach(err) {
			in.Record.Pending = rules.UnknownCheckpoint
		}
		if !errors.Is(err, errReported) {
			in.Fail("update", err)
		}
		return Outcome{}
	case !changesSpec:
		written.Checkpoint = nil
	}
	return in.settle(ctx, planned, written, planned.WaitForReady && (changesSpec || p.ResumesWait))
}

// write proposes the planned write to the object as it is now, and sends it.
// sent says that a write may have landed, whatever the error.
func (in *Instance) write(ctx context.Context, planned *rules.Owned) (written Write, sent bool, err error) {
	record := in.Record // Each attempt starts from the record that the plan had.
	written, err = rewrite(ctx, in, planned.Ref, func(live *api.Object) (*api.Content, error) {
		p, err := in.proposeVerified(ctx, planned, live, record)
		if err != nil {
			return nil, err
		}
		if in.Record, sent = p.Record, true; p.AlreadyStored {
			return nil, nil
		}
		return &p.Content, nil
	})
	return written, sent, err
}

// proposeVerified proposes the write to an object that was just read, and refuses one that the plan did not show.
func (in *Instance) proposeVerified(ctx context.Context, planned *rules.Owned, live *api.Object, record rules.Record) (*rules.Proposal, error) {
	adopts := in.Prior == nil
	if adopts && !in.Dialect.Adopts(live) {
		return nil, fmt.Errorf("%s %w", planned.Ref, api.ErrExists)
	}
	f, err := in.facts(ctx, planned, live)
	if f.Record = record; err == nil {
		f.Stored, err = in.Dialect.Stored(ctx, live)
	}
	if err != nil {
		return nil, err
	}
	p := rules.Propose(f)
	in.refuseRounding(ctx, p, live)
	if in.Report(p.Verify(asItIsNow(ctx, in))...); in.Failed() {
		return nil, errReported
	}
	if adopts {
		in.Report(p.AdoptionWarnings()...)
	}
	return p, nil
}
