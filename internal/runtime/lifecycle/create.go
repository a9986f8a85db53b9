package lifecycle

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Outcome is how a create or an update ended.
type Outcome struct {
	// Exists is set where the instance belongs in state, even after a failure.
	Exists bool
	// Taken is set where someone else's object has the name.
	Taken bool
	// Live is the object as last seen, or nil if there was no reason to look or none was seen.
	Live *api.Object
	// Settled says that the write was waited for, and has taken effect.
	Settled   bool
	Unmanaged []string
}

// Create makes the object, or adopts one that the platform made, and waits as configured.
func (in *Instance) Create(ctx context.Context, planned *Owned) Outcome {
	in.open(planned)
	schema, _ := in.Cluster.Schema(ctx) // The built-in one is good enough to fill.
	content := in.content(planned, in.toStore(planned, nil, schema), api.Content{CreateID: rand.Text()})
	in.Record.CreateID = content.CreateID
	written, err := in.Dialect.Create(ctx, planned.Ref, content)
	if errors.Is(err, api.ErrExists) && in.Dialect.Adopts(&api.Object{Name: planned.Ref.Name}) {
		written, err = in.adopt(ctx, planned, err)
	}
	in.Record.noteOwned(in.Kind.Fields, in.named(planned))
	if err != nil {
		if in.Fail("create", err); errors.Is(err, api.ErrUncertain) {
			in.spareTaint()
		}
		// The record keeps the create's id, by which the next refresh tells whether the object is ours.
		return Outcome{Exists: errors.Is(err, api.ErrUncertain), Taken: errors.Is(err, api.ErrExists)}
	}
	in.Record.noteLive(in.Kind.Fields, written.Object)
	return in.settle(ctx, planned, written, true)
}

// adopt takes the way of an update, from a state that owns nothing.
func (in *Instance) adopt(ctx context.Context, planned *Owned, exists error) (Write, error) {
	written, err := in.merge(ctx, planned, func(live *api.Object, losses []loss, schema *Schema) error {
		if !in.Dialect.Adopts(live) {
			return exists
		}
		if planned.Digest != "" && planned.Digest != in.adoptionDigest(live, schema) && len(in.unseen(losses, live.Spec)) > 0 {
			return refusal("Someone stored values in it after the plan was made" + replan)
		}
		in.warnOfLateImmutables(in.named(planned), live)
		return nil
	})
	in.Record.Adopted = err == nil
	return written, err
}

func (in *Instance) warnOfLateImmutables(planned spec.Object, live *api.Object) {
	for _, node := range in.Kind.Fields.Immutables() {
		current, _ := node.Path.Get(live.Spec)
		if configured, ok := node.Path.Get(planned); ok && !node.Field.Equal(configured, current) {
			in.add(Finding{Rule: "immutable", Path: node.Path, Root: planned, Title: "An immutable value of " + ObjectName + " comes too late",
				Text: fmt.Sprintf("Its tenant installed the module before %s was stored, so what exists does not move.", in.Names.Label(node.Path, planned))})
		}
	}
}

// settle waits as configured for a write, or for the earlier one that is still pending.
func (in *Instance) settle(ctx context.Context, planned *Owned, written Write, wait bool) Outcome {
	in.Record.noteWrite(written.Object)
	in.see(written.Object.Spec)
	out := Outcome{Exists: true, Live: written.Object}
	if written.Mark == nil {
		written.Mark = in.Record.Pending
	}
	if in.Record.Pending = nil; planned.Waits && wait {
		var err error
		out.Live, err = in.Dialect.Settle(ctx, Wait{Ref: planned.Ref, Write: written, Workloads: planned.Workloads, Log: in.Log})
		in.see(out.Live.Spec)
		if err == nil {
			err = in.checkStillOurs(planned, written.Object, out.Live)
		}
		if out.Settled = err == nil; out.Settled {
			in.Record.noteSettled(in.named(planned), out.Live)
		} else {
			if !in.isJob() {
				in.Record.Pending = orUnmarked(written.Mark)
			}
			in.add(Finding{Severity: Error, Rule: "wait", Title: ObjectName + " is not ready", Quote: err.Error()})
			if !errors.Is(err, ErrFailed) {
				in.spareTaint()
			}
		}
	}
	schema, _ := in.Cluster.Schema(context.WithoutCancel(ctx))
	out.Unmanaged = in.noteUnmanaged(planned, out.Live, schema)
	return out
}
