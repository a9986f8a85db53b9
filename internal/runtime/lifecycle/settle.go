package lifecycle

import (
	"context"
	"errors"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
)

// settle records a write. With wait, it waits for that write, or for the earlier one that is still pending.
func (in *Instance) settle(ctx context.Context, planned *rules.Owned, written Write, wait bool) Outcome {
	f, _ := in.facts(context.WithoutCancel(ctx), planned, written.Object)
	f.Record = rules.RecordWrite(f)
	if written.Checkpoint == nil {
		written.Checkpoint = f.Record.Pending
	}
	f.Record.Pending = nil
	in.Record = f.Record
	out := Outcome{Exists: true, Live: written.Object}
	if wait {
		var err error
		out.Live, err = in.Dialect.Settle(ctx, Wait{Ref: planned.Ref, Write: written, Workloads: waitsForWorkloads(ctx, in, planned, written.Object), Log: in.Log})
		if f.Live, in.Objects = out.Live, append(in.Objects, out.Live); err == nil {
			err = rules.VerifyInstalled(f, written.Object.Spec)
		}
		if out.Settled = err == nil; out.Settled {
			f.Record = rules.RecordSettled(f, planned)
		} else {
			f.Record.Pending = in.failWait(written, err)
		}
	}
	out.Unmanaged = in.recordUnmanaged(f, planned)
	return out
}

// failWait reports a wait that failed, and returns the checkpoint from which the next apply resumes it.
func (in *Instance) failWait(written Write, err error) []byte {
	failure := rules.Finding{Severity: rules.Error, Rule: "wait", Title: rules.ObjectName + " is not ready", Quote: err.Error()}
	if in.Dialect.Job() == UnrepeatableJob && !errors.Is(err, ErrFailed) {
		failure.Advice = "The job goes on in the cluster. Apply again to wait for it: that does not run it a second time."
	}
	in.Report(failure)
	switch {
	case in.isJob():
		return nil
	case written.Checkpoint == nil:
		return rules.UnknownCheckpoint
	}
	return written.Checkpoint
}

// waitsForWorkloads is false where the platform never reports this object's workloads as ready.
func waitsForWorkloads(ctx context.Context, in *Instance, owner *rules.Owned, live *api.Object) bool {
	if !owner.WaitForWorkloads {
		return false
	}
	input := in.Cluster.Input(ctx, owner.Ref, false)
	input.Spec = live.Spec
	return expr.MayHaveWorkloads(in.Kind.Kind, input)
}

// recordUnmanaged keeps the facts' record, with what others stored in the live object, and returns the labels of that.
func (in *Instance) recordUnmanaged(f rules.Facts, owner *rules.Owned) []string {
	labels, record, findings := rules.RecordUnmanaged(f, owner)
	in.Record = record
	in.Report(findings...)
	return labels
}
