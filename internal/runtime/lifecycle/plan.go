package lifecycle

import (
	"context"
	"errors"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Plan checks a configuration, and returns the write that applying it will make.
// live is what the refresh saw under the instance's name, if there was one.
// Of a replacement it plans only the destroy, since the successor is an instance of its own.
func (in *Instance) Plan(ctx context.Context, planned *rules.Owned, live *api.Object) *rules.Proposal {
	if in.Prior == nil {
		in.planForcedReplacement(ctx, planned, live)
		in.Record, live = rules.Record{}, nil
	}
	f, schemaErr := in.facts(ctx, planned, live)
	p := rules.Propose(f)
	writes := p.WritesSpec || p.WritesMetadata
	if live == nil && writes && f.Schema.FromCluster {
		if live = in.readForPlan(ctx, planned); live != nil {
			f, _ = in.facts(ctx, planned, live)
			p = rules.Propose(f)
		}
	}

	switch {
	case schemaErr == nil || !p.WritesSpec:
	case errors.Is(schemaErr, api.ErrNotConnected):
		warnOfUnreadModule(in, planned)
	case errors.Is(schemaErr, api.ErrNotServed):
		in.Fail("plan", schemaErr)
		return p
	default:
		in.Report(rules.Finding{Rule: "unchecked", Title: "The plan was not checked against the cluster", Quote: schemaErr.Error(),
			Advice: "A create can go on without that schema. An update fails, because it would pin defaults."})
	}
	if len(p.Replace) > 0 {
		in.PlanDestroy(ctx, live)
		return p
	}
	if planTakeover(ctx, in, planned.Ref, p.Content.Spec) {
		return p
	}
	in.Report(p.Explain(asPlanned(ctx, in))...)
	if !writes {
		return p
	}
	in.refuseRounding(ctx, p, live)
	if p.MayUnpinDefaults() {
		// Where the stored spec can be read, apply keeps the pins, or fails.
		if stored, err := in.Dialect.Stored(ctx, live); stored == nil && err == nil {
			in.Report(p.UnpinWarnings()...)
		}
	}
	intent := Intent{Verb: "update", Ref: planned.Ref, Live: live, Changes: p.Changes, After: p.Content.Spec, Schema: f.Schema.Schema}
	if in.Prior == nil && live == nil {
		intent.Verb = "create"
	}
	in.review(ctx, intent)
	return p
}

// readForPlan returns the object that a write will meet: our own, or one to adopt.
func (in *Instance) readForPlan(ctx context.Context, planned *rules.Owned) *api.Object {
	if in.Prior == nil && (planned.NamespaceUnknown || !mayAdopt(in, planned)) {
		return nil
	}
	live, err := in.Dialect.Read(ctx, planned.Ref, in.Record.ResourceVersion)
	if err != nil || in.Prior == nil && !in.Dialect.Adopts(live) {
		return nil // Apply reads it again, and overwrites nothing that the plan did not show.
	}
	return live
}

func mayAdopt(in *Instance, planned *rules.Owned) bool {
	return in.Dialect.Adopts(&api.Object{Name: planned.Ref.Name})
}

// warnOfUnreadModule is for a create with no connection, which has no record of what it may overwrite.
func warnOfUnreadModule(in *Instance, planned *rules.Owned) {
	if in.Prior == nil && mayAdopt(in, planned) {
		in.Report(rules.Finding{Rule: "takeover", Title: "Creating " + rules.ObjectName + " may overwrite stored values",
			Text:   "If its tenant has already made this module, apply adopts it and writes the configured values over those that it has. The plan could not read it.",
			Advice: "To see what changes, make the plan when the provider can reach the cluster."})
	}
}

// review adds what the dialect and the record have against a write.
func (in *Instance) review(ctx context.Context, intent Intent) {
	intent.Label = func(at spec.Path) string { return in.Names.Label(at, intent.After) }
	in.Report(in.Record.RecreatedWarning(intent.Verb)...)
	in.Report(in.Dialect.Review(ctx, intent)...)
}
