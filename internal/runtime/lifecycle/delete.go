package lifecycle

import (
	"context"
	"errors"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// PlanDestroy says what goes with an instance, or why it may not go. live is what the refresh saw, if anything.
func (in *Instance) PlanDestroy(ctx context.Context, live *api.Object) {
	f, _ := in.facts(ctx, nil, live)
	switch {
	case in.refusesAsProtected(ctx, f, in.Prior.Ref):
	case in.hasNoIdentity() && !in.isJob():
		in.Report(rules.Finding{Severity: rules.Error, Rule: "unidentified", Title: "Cannot destroy " + rules.ObjectName + " without a refresh",
			Text: "State has no uid for it yet, so Terraform cannot tell it from another object of that name.", Advice: "Plan again without -refresh=false."})
	case in.Record.Adopted:
		in.Report(rules.Finding{Rule: "adopted", Title: rules.ObjectName + " stays with its tenant",
			Text: "Its tenant made this module, so destroy only forgets it and its values stay stored. " +
				"Turn the module off in the tenant to remove it."})
	default:
		in.explainDestroy(ctx, f, in.Prior)
	}
}

// hasNoIdentity reports whether nothing tells the instance's object from another of its name. That is so until the first refresh
// after a move, and after a create whose reply was lost: Terraform hands no record to the replacement of a tainted resource.
func (in *Instance) hasNoIdentity() bool { return in.Prior.UID == "" && in.Record.Format == 0 }

// DestroyOnlyForgets reports whether a create of the same name takes over what a destroy leaves.
func (in *Instance) DestroyOnlyForgets() bool {
	return in.Record.Adopted || in.Dialect.Job() == UnrepeatableJob
}

// planForcedReplacement covers the replacements that Terraform plans as a plain create: a tainted
// object, which only the refresh shows, and -replace, which hands on the record.
func (in *Instance) planForcedReplacement(ctx context.Context, planned *rules.Owned, live *api.Object) {
	if live == nil && !in.Record.Protected {
		return
	}
	f, _ := in.facts(ctx, nil, live)
	if !in.refusesAsProtected(ctx, f, planned.Ref) && live != nil && !wasAdopted(in, live) {
		in.explainDestroy(ctx, f, planned)
	}
}

// wasAdopted reports whether the platform made the object, so that a destroy only forgets it.
// Terraform hands no record to the replacement of a tainted resource, and then the object itself must tell.
func wasAdopted(in *Instance, live *api.Object) bool {
	return in.Record.Adopted || in.Record.Format == 0 && in.Dialect.Adopts(live)
}

func (in *Instance) explainDestroy(ctx context.Context, f rules.Facts, owner *rules.Owned) {
	in.Report(rules.ExplainDestroy(f, asPlanned(ctx, in), owner)...)
	in.review(ctx, Intent{Verb: "delete", Ref: owner.Ref, Live: f.Live, Schema: f.Schema.Schema})
}

// refusesAsProtected refuses the destroy of a protected object, unless that is already gone.
func (in *Instance) refusesAsProtected(ctx context.Context, f rules.Facts, ref api.Ref) bool {
	if !rules.IsProtected(f) {
		return false
	}
	if f.Live == nil {
		if _, err := in.Dialect.Read(ctx, ref, ""); errors.Is(err, api.ErrNotFound) {
			return false
		}
	}
	in.Report(rules.ProtectedError())
	return true
}

// Delete returns once the object is gone, with all that it ran. After a failure it belongs in state.
func (in *Instance) Delete(ctx context.Context) {
	prior := in.Prior
	if in.Record.Adopted {
		f, _ := in.facts(ctx, nil, nil)
		in.refusesAsProtected(ctx, f, prior.Ref)
		return
	}
	live, err := in.Dialect.Read(ctx, prior.Ref, in.Record.ResourceVersion)
	switch {
	case errors.Is(err, api.ErrNotFound):
		if in.Record.CreatesAgain(prior.Ref) && prior.UID != "" && keepsDeletedJob(ctx, in, prior) {
			in.Report(rules.RerunError()) // The job stays in state, which is the last trace of its run.
		}
		return
	case err != nil:
		in.Fail("delete", err)
		return
	case in.Record.CreateID != "" && in.Record.CreateID != live.CreateID, prior.UID != "" && prior.UID != live.UID:
		return // The create id or the UID differs, so this is not the object that we created.
	case in.hasNoIdentity() && live.UID != "":
		// An error would keep the resource in state without its record, and the next refresh would take the object for ours.
		in.Report(rules.Finding{Rule: "unidentified", Title: rules.ObjectName + " was not deleted",
			Text:   "The plan had no refresh and state has no uid, so the object of this name may be someone else's. Terraform has only forgotten it.",
			Advice: "If it is yours, import it."})
		return
	}
	f, _ := in.facts(ctx, nil, live)
	if in.refusesAsProtected(ctx, f, prior.Ref) || wasAdopted(in, live) {
		return
	}
	if !live.Deleting {
		if in.Report(rules.VerifyDestroy(f, asItIsNow(ctx, in))...); in.Failed() {
			return
		}
	}
	// A delete that ran out of time must still be able to undo its write.
	unchanged := func(live *api.Object) (spec.Object, error) {
		return unchangedSpec(context.WithoutCancel(ctx), in, live)
	}
	if err := in.Dialect.Delete(ctx, Deletion{Ref: prior.Ref, Live: live, Log: in.Log, Rewrite: unchanged}); err != nil {
		in.Fail("delete", err)
	}
}
