package lifecycle

import (
	"context"
	"errors"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// PlanDestroy says what goes with an instance, or why it may not go. live is what the refresh saw, if anything.
func (in *Instance) PlanDestroy(ctx context.Context, live *api.Object) {
	in.open(nil)
	switch {
	case in.refusesDelete(in.Record.Protected):
	case in.Record.Adopted:
		in.add(Finding{Rule: "adopted", Title: ObjectName + " stays with its tenant",
			Text: "Its tenant made this module, so destroy only forgets it and its values stay stored. " +
				"Turn the module off in the tenant to remove it."})
	default:
		in.warnOfDestroy(ctx, in.Prior, live)
	}
}

// planReplaced covers the replacements that Terraform plans as a plain create: a tainted
// object, of which only the refresh tells, and -replace, which hands on the record.
func (in *Instance) planReplaced(ctx context.Context, planned *Owned, live *api.Object) {
	switch {
	case in.refusesDelete(in.Record.Protected || live != nil && live.Protected) || live == nil:
	case in.runsOnlyOnce():
		in.add(Finding{Severity: Error, Rule: "rerun", Title: ObjectName + " has run already",
			Text:   "It is tainted, so this plan would run it again, which must not happen by accident.",
			Advice: "Give it a new name to run it again, or untaint it to leave it as it ended."})
	default:
		in.warnOfDestroy(ctx, planned, live)
	}
	in.Record = Record{}
}

func (in *Instance) warnOfDestroy(ctx context.Context, o *Owned, live *api.Object) {
	schema, _ := in.Cluster.Schema(ctx)
	values := in.Kind.Fields.WithFills(in.named(o))
	if live != nil {
		in.see(live.Spec)
		values = live.Spec
	}
	in.warnOfRules(ctx, kind.OnDestroy, in.input(ctx, o, values, schema))
	in.review(ctx, o, Intent{Verb: "delete", Live: live, Schema: schema.Schema})
}

// refusesDelete reports whether the state, or the mark on the object, protects it.
func (in *Instance) refusesDelete(marked bool) bool {
	if !marked && (in.Prior == nil || in.Prior.Protected == nil || !*in.Prior.Protected) {
		return false
	}
	in.add(Finding{Severity: Error, Rule: "protected", Title: ObjectName + " is protected from deletion",
		Text: "It has deletion_protection, which stops a destroy and a replacement.",
		Advice: "To let it go, apply deletion_protection = false first, with no change that replaces it. " +
			"Put its block back if you deleted that, and untaint it if it is tainted."})
	return true
}

// Delete returns once the object is gone, with all that it ran. After a failure it belongs in state.
func (in *Instance) Delete(ctx context.Context) {
	in.open(nil)
	if in.refusesDelete(false) || in.Record.Adopted {
		return
	}
	prior := in.Prior
	live, err := in.Dialect.Read(ctx, prior.Ref, in.Record.ResourceVersion)
	switch {
	case errors.Is(err, api.ErrNotFound):
		return
	case err != nil:
	case in.Record.CreateID != "" && in.Record.CreateID != live.CreateID, prior.UID != "" && prior.UID != live.UID:
		return // Ours is gone, or never came. This one is someone else's.
	case in.refusesDelete(live.Protected):
		return
	default:
		in.see(live.Spec)
		err = in.Dialect.Delete(ctx, Deletion{Ref: prior.Ref, Live: live, Log: in.Log,
			Rewrite: func(live *api.Object) (spec.Object, error) { return in.rewritten(ctx, live) }})
	}
	if err != nil {
		in.Fail("delete", err)
	}
}

// rewritten returns the spec that a write must send to change no value.
func (in *Instance) rewritten(ctx context.Context, live *api.Object) (spec.Object, error) {
	ctx = context.WithoutCancel(ctx) // A delete that ran out of time still undoes its write.
	schema, err := in.Cluster.Schema(ctx)
	if err != nil {
		return nil, err
	}
	exact, err := in.Dialect.Stored(ctx, live)
	current, _ := in.Kind.Fields.Refresh(in.named(in.Prior), live.Spec, schema.Schema)
	return in.Dialect.Complete(in.Kind.Fields.Merge(current, current, in.stored(live.Spec, exact, schema)), schema.Schema), err
}
