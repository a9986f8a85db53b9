package lifecycle

import (
	"context"
	"maps"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Kind is a kind with its fields and chart rules built.
type Kind struct {
	*kind.Kind
	Fields *spec.Field
	Checks *expr.Rules
}

// NewKind builds what the rules need of a kind.
func NewKind(k *kind.Kind) *Kind {
	return &Kind{Kind: k, Fields: k.Spec(), Checks: expr.NewRules(k.Rules)}
}

// Schema is a kind's schema as one cluster serves it.
type Schema struct {
	*spec.Schema
	// Checker is nil for the built-in schema, which validation has applied already.
	Checker func() *spec.Checker
}

func (s *Schema) fromCluster() bool { return s.Checker != nil }

// Cluster answers what is not about the object itself.
type Cluster interface {
	// Schema returns the cluster's own schema. With an error it returns the built-in one.
	Schema(ctx context.Context) (*Schema, error)
	// Releases returns the known releases that the cluster may be: more than one where they look alike.
	Releases(ctx context.Context) []string
	// Input returns what expressions see of an object's surroundings.
	Input(ctx context.Context, ref api.Ref) expr.Input
}

// Owned is what a configuration or a state names, and so what Terraform owns.
type Owned struct {
	Ref                           api.Ref
	NameUnknown, NamespaceUnknown bool
	// Typed comes from the spec attributes, and Extra from JSON. They share no path.
	Typed, Extra spec.Object
	ExtraUnknown bool

	Labels, Annotations map[string]string
	// Protected is nil where the configuration is silent.
	Protected *bool
	Waits     bool
	Workloads bool

	// UID and Unmanaged are what a state last saw. A plan to adopt has the Digest that it saw.
	UID, Digest string
	Unmanaged   []string
}

// Instance is one resource instance, for the length of one request.
type Instance struct {
	Kind    *Kind
	Dialect Dialect
	Cluster Cluster
	// Prior is nil while the instance is not in state.
	Prior  *Owned
	Record Record
	// Names spells paths as the configuration does.
	Names *spec.Field
	// RulesWarn turns the errors of chart rules into warnings.
	RulesWarn bool
	// Log takes the cluster's words on how a wait goes.
	Log func(quote string)

	Findings []Finding
	// Specs are all that the request has seen, so that their secrets can be kept out of findings.
	Specs []spec.Object
}

func (in *Instance) see(specs ...spec.Object) { in.Specs = append(in.Specs, specs...) }

// named returns every path that Terraform owns, with its value. Nil owns nothing.
func (in *Instance) named(o *Owned) spec.Object {
	if o == nil {
		return nil
	}
	extra := o.Extra
	if o.ExtraUnknown && in.Prior != nil {
		extra = in.Kind.Fields.Unsettle(in.Prior.Extra)
	}
	if len(extra) == 0 {
		return o.Typed
	}
	all, _ := in.Kind.Fields.Join(o.Typed, extra)
	return all
}

// values is named, less the nulls that ask for a key to go, which it returns too.
func (in *Instance) values(o *Owned, schema *Schema) (spec.Object, []spec.Path) {
	if o == nil || len(o.Extra) == 0 {
		return in.named(o), nil
	}
	rest, removals := schema.Removals(o.Extra)
	return in.named(&Owned{Typed: o.Typed, Extra: rest}), removals
}

// toStore returns the spec that takes a stored one from the prior state to planned.
func (in *Instance) toStore(planned *Owned, stored spec.Object, schema *Schema) spec.Object {
	from, _ := in.values(in.Prior, schema)
	to, removals := in.values(planned, schema)
	if planned == in.Prior {
		removals = nil // What a state names is stored. What it once removed may be back.
	}
	for _, at := range removals {
		// Asking for a key to go is not asking for its entry to go.
		parent := at[:len(at)-1]
		if len(parent) > 0 && spec.Member[spec.Object](from, parent...) != nil && spec.Member[spec.Object](to, parent...) == nil {
			to = parent.Set(to, spec.Object{})
		}
	}
	merged := in.Kind.Fields.Merge(from, to, stored)
	for _, at := range removals {
		merged = at.Delete(merged)
	}
	return in.Dialect.Complete(merged, schema.Schema)
}

// stored returns a live spec without its defaults, but with the immutable values
// that were once configured, and what exact shows to be pinned.
func (in *Instance) stored(live, exact spec.Object, schema *Schema) spec.Object {
	stored := schema.Recover(live, exact)
	for _, at := range in.Record.Kept {
		if value, ok := at.Get(live); ok {
			stored = at.Set(stored, value)
		}
	}
	return stored
}

// changes returns the differences that need a write. Deleting the line of an
// immutable field or of a write-only twin needs none: the value stays.
func (in *Instance) changes(planned *Owned) []spec.Change {
	var stays []spec.Path
	return slices.DeleteFunc(in.Kind.Fields.Diff(in.named(in.Prior), in.named(planned)), func(change spec.Change) bool {
		_, wasTwin := change.Old.(spec.WriteOnly)
		if change.Removed && (wasTwin || change.Field != nil && change.Field.Replace) {
			stays = append(stays, change.Path)
		}
		return slices.ContainsFunc(stays, change.Path.HasPrefix)
	})
}

// input returns what a chart rule sees of a spec that is or will be stored.
func (in *Instance) input(ctx context.Context, o *Owned, stored spec.Object, schema *Schema) expr.Input {
	input := in.Cluster.Input(ctx, o.Ref)
	input.NameUnknown, input.NamespaceUnknown = o.NameUnknown, o.NamespaceUnknown
	input.Written, input.Spec = stored, in.Dialect.Effective(stored, schema.Schema)
	return input
}

// violations returns what the input breaks on every release that the cluster may be.
// It warns of each rule that could not run.
func (in *Instance) violations(ctx context.Context, trigger kind.Trigger, input expr.Input) []expr.Violation {
	// Judging the release reads every kind, so it waits until a verdict depends on it.
	return slices.DeleteFunc(in.Kind.Checks.Check(trigger, expr.AnyRelease, input), func(v expr.Violation) bool {
		elsewhere := v.Rule.Releases != nil &&
			slices.ContainsFunc(in.Cluster.Releases(ctx), func(name string) bool { return !slices.Contains(v.Rule.Releases, name) })
		if v.Unchecked && !elsewhere {
			in.add(Finding{Rule: "unchecked", Title: "A check cannot run",
				Text: "The spec is too large for the rule " + v.Rule.ID + ", so the chart has the last word on that."})
		}
		return elsewhere || v.Unchecked
	})
}

func (in *Instance) labels(paths []spec.Path, root spec.Object) []string {
	labels := make([]string, len(paths))
	for index, at := range paths {
		labels[index] = in.Names.Label(at, root)
	}
	return labels
}

func sortedKeys(texts map[string]string) []string { return slices.Sorted(maps.Keys(texts)) }
