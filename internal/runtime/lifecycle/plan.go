package lifecycle

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Plan is what a configuration will do to an instance.
type Plan struct {
	// Changes are the differences in the spec that need a write.
	Changes []spec.Change
	// Replace are the paths that force a new object.
	Replace []spec.Path
	// Resumes is set where an earlier apply left something undone that no diff shows.
	Resumes bool
	// After is the spec to store, with what others stored as far as the plan knows it.
	After spec.Object
	// Digest stands for what others stored in an object that a create will adopt.
	Digest string
}

// Plan checks a configuration, and says what applying it will do. live is what
// the refresh saw under the instance's name, if there was one.
func (in *Instance) Plan(ctx context.Context, planned *Owned, live *api.Object) (plan Plan) {
	in.open(planned)
	plan.Changes = in.changes(planned)
	writes := in.Prior == nil || planned.ExtraUnknown || len(plan.Changes) > 0
	schema, err := in.Cluster.Schema(ctx)
	switch {
	case err == nil || errors.Is(err, api.ErrNotConnected) || !writes:
	case errors.Is(err, api.ErrNotServed):
		in.Fail("plan", err)
		return plan
	default:
		in.add(Finding{Rule: "unchecked", Title: "The plan was not checked against the cluster", Quote: err.Error(),
			Advice: "A create can go on without that schema. An update fails, because it would pin defaults."})
	}
	if in.Prior != nil {
		plan.Replace = in.replacements(planned, schema)
		plan.Resumes = in.resumes(planned)
	}
	if len(plan.Replace) > 0 {
		in.PlanDestroy(ctx, live) // Terraform plans the new object in a request of its own.
		return plan
	}
	if in.Prior == nil {
		in.planReplaced(ctx, planned, live)
		live = nil
	}
	if live == nil && writes && schema.fromCluster() {
		live = in.readForPlan(ctx, planned)
	}

	var liveSpec, stored spec.Object
	if live != nil && schema.fromCluster() {
		in.see(live.Spec)
		liveSpec, stored = live.Spec, in.stored(live.Spec, nil, schema)
	}
	plan.After = in.toStore(planned, stored, schema)
	before := plan.After
	if writes {
		before = in.toStore(in.Prior, stored, schema)
	}
	if in.Prior != nil && writes && in.Kind.Object != nil && expr.Replaces(in.Kind.Object, expr.Input{Old: before, Spec: plan.After}) {
		for _, change := range plan.Changes {
			plan.Replace = union(plan.Replace, change.Path[:1])
		}
		in.PlanDestroy(ctx, live)
		return plan
	}
	in.check(ctx, planned, plan.Changes, before, plan.After, schema)
	in.warnOfDeprecations(planned)
	if writes && (in.Prior != nil || live != nil) {
		in.warnOfEffects(ctx, planned, before, plan.After, liveSpec, schema)
	}
	if in.Prior == nil && live != nil {
		plan.Digest = in.adoptionDigest(live, schema)
	}
	if writes || in.writesMetadata(planned) {
		in.warnOfPins(ctx, live, plan.After, schema)
		in.review(ctx, planned, Intent{Live: live, Changes: plan.Changes, After: plan.After, Schema: schema.Schema})
	}
	return plan
}

// open takes in what a request starts from.
func (in *Instance) open(planned *Owned) {
	// State that was imported, moved or upgraded has recorded nothing yet.
	in.Record.noteOwned(in.Kind.Fields, in.named(in.Prior))
	in.see(in.named(in.Prior), in.named(planned))
}

func (in *Instance) writesMetadata(planned *Owned) bool {
	return !maps.Equal(in.Prior.Labels, planned.Labels) || !maps.Equal(in.Prior.Annotations, planned.Annotations) ||
		in.protects(planned, in.Record.Protected) != in.Record.Protected
}

// resumes reports whether apply has work to do even if the configuration is as in state.
func (in *Instance) resumes(planned *Owned) bool {
	if planned.Waits && in.Record.Pending != nil {
		in.add(Finding{Rule: "pending", Title: "The last change to " + ObjectName + " is not installed yet",
			Text: "The values are stored, but were not seen to take effect. Apply waits for that again."})
		return true
	}
	return planned.Protected != nil && *planned.Protected != in.Record.Protected
}

// readForPlan returns the object that a write will meet: our own, or one to adopt.
func (in *Instance) readForPlan(ctx context.Context, planned *Owned) *api.Object {
	if in.Prior == nil && (planned.NamespaceUnknown || !in.Dialect.Adopts(&api.Object{Name: planned.Ref.Name})) {
		return nil
	}
	live, err := in.Dialect.Read(ctx, planned.Ref, in.Record.ResourceVersion)
	if err != nil || in.Prior == nil && !in.Dialect.Adopts(live) {
		return nil // Apply reads it again, and takes nothing that the plan did not see.
	}
	return live
}

func (in *Instance) warnOfEffects(ctx context.Context, planned *Owned, before, after, live spec.Object, schema *Schema) {
	input := in.input(ctx, planned, after, schema)
	in.warnOfLosses(in.losses(before, after, live, schema), before, schema.WithDefaults(input.Spec), schema)
	if theirs := in.unowned(in.Prior, live, schema); planned.ExtraUnknown && len(theirs) > 0 {
		in.add(Finding{Rule: "takeover", Subject: ExtraSpec, Title: "JSON that is not known yet may overwrite stored values",
			Text: "Someone else stored " + strings.Join(in.labels(theirs, live), ", ") + ". Whether that stays is not known until apply."})
	}
	input.Old = in.Dialect.Effective(before, schema.Schema)
	in.warnOfRules(ctx, kind.OnUpdate, input)
}

// warnOfPins says what the first write to someone else's object cannot keep.
func (in *Instance) warnOfPins(ctx context.Context, live *api.Object, after spec.Object, schema *Schema) {
	if live == nil || in.Record.ResourceVersion != "" || !schema.fromCluster() || in.Prior == nil && len(schema.StripDefaults(live.Spec)) == 0 {
		return
	}
	if exact, err := in.Dialect.Stored(ctx, live); exact != nil || err != nil {
		return // Apply keeps them, or fails.
	}
	var unset []spec.Path
	for _, lost := range in.Kind.Fields.Losses(live.Spec, after) {
		if last := len(unset) - 1; lost.Removed && !lost.Item && !spec.Empty(lost.Old) && (last < 0 || !lost.Path.HasPrefix(unset[last])) {
			unset = append(unset, lost.Path)
		}
	}
	if len(unset) > 0 {
		in.add(Finding{Rule: "pins", Title: "This change to " + ObjectName + " may unpin defaults",
			Text: "It was made outside this configuration, and your rights show a default and a value that is pinned to it alike. " +
				"These will not be stored, and so will follow the platform's defaults: " + strings.Join(in.labels(unset, live.Spec), ", ") + ".",
			Advice: "Configure those that must not move, such as a version."})
	}
}

// review adds what the dialect and the record have against a write.
func (in *Instance) review(ctx context.Context, o *Owned, intent Intent) {
	if intent.Verb == "" {
		if intent.Verb = "update"; in.Prior == nil && intent.Live == nil {
			intent.Verb = "create"
		}
	}
	if in.Record.FormerUID != "" {
		in.add(Finding{Rule: "namesake", Title: ObjectName + " is another object than Terraform knew",
			Text: "State had the uid " + in.Record.FormerUID + ". Either it was recreated, or the provider points at another cluster. " +
				"This plan would " + intent.Verb + " the one that is there now."})
	}
	intent.Ref, intent.Label = o.Ref, func(at spec.Path) string { return in.Names.Label(at, intent.After) }
	in.add(in.Dialect.Review(ctx, intent)...)
}

// adoptionDigest stands for all that others stored in an object. A create has
// no record, so the plan carries it to apply in an attribute.
func (in *Instance) adoptionDigest(live *api.Object, schema *Schema) string {
	theirs := in.Kind.Fields.Unmanaged(spec.Object{}, schema.StripDefaults(live.Spec))
	return digest(strings.Join(slices.Sorted(slices.Values(in.digests(theirs, live.Spec))), ""))
}
