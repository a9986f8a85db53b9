package rules

import (
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Owned is what a configuration or a state sets, and so what Terraform owns of an object.
type Owned struct {
	Ref                           api.Ref
	NameUnknown, NamespaceUnknown bool
	// Typed comes from the spec attributes, and Extra from JSON. They share no path.
	Typed, Extra spec.Object
	ExtraUnknown bool

	Labels, Annotations map[string]string
	// These are set where not even the keys are known.
	LabelsUnknown, AnnotationsUnknown bool
	// Protected is nil where deletion_protection is unset.
	Protected                      *bool
	WaitForReady, WaitForWorkloads bool

	// UID and Unmanaged are what a state last saw.
	UID       string
	Unmanaged []string
	// AdoptionDigest is what the plan of a create saw in the object that it will adopt.
	AdoptionDigest string
}

// ExtraSpec is the subject of a finding about a value that was given as JSON.
const ExtraSpec = "extra_spec"

// Subject returns [ExtraSpec] for a path that no typed attribute sets.
func (o *Owned) Subject(at spec.Path) string {
	if _, typed := at.Get(o.Typed); typed {
		return ""
	}
	return ExtraSpec
}

// Facts is everything that a decision may depend on.
type Facts struct {
	Kind    *Kind
	Storage Storage
	// Names spells paths as the configuration does.
	Names  *spec.Field
	Policy Policy

	// Prior is nil while the resource is not in state, and Planned is nil outside a create or an update.
	Prior, Planned *Owned
	Record         Record
	Schema         *Schema
	// Live is nil where there is no object, or it could not be read.
	Live *api.Object
	// Stored is Live's spec exactly as it is stored, without defaults. It is nil where the caller may not see that.
	Stored spec.Object
}

// Secrets tells which of the object's values are secret.
func (f *Facts) Secrets() spec.Secrets {
	writeOnly := f.Record.WriteOnly
	if f.Live != nil {
		writeOnly = union(writeOnly, f.Live.WriteOnly...)
	}
	return spec.Secrets{Fields: f.Kind.Fields, WriteOnly: writeOnly}
}

// OwnedSpec returns every path that a configuration or a state sets, with its value. Nil sets nothing.
func (f *Facts) OwnedSpec(o *Owned) spec.Object {
	if o == nil {
		return nil
	}
	extra := o.Extra
	if o.ExtraUnknown && f.Prior != nil {
		extra = f.Kind.Fields.AllUnknown(f.Prior.Extra)
	}
	if len(extra) == 0 {
		return o.Typed
	}
	all, _ := f.Kind.Fields.Join(o.Typed, extra)
	return all
}

// ownedValues is OwnedSpec without the nulls that ask to remove a key, which it returns apart.
func (f *Facts) ownedValues(o *Owned) (values spec.Object, removals []spec.Path) {
	if o == nil || len(o.Extra) == 0 {
		return f.OwnedSpec(o), nil
	}
	rest, removals := f.Schema.Removals(o.Extra)
	return f.OwnedSpec(&Owned{Typed: o.Typed, Extra: rest}), removals
}

// liveSpec is nil without the cluster's schema, because a default could not be told from a stored value.
func (f *Facts) liveSpec() spec.Object {
	if f.Live == nil || !f.Schema.FromCluster {
		return nil
	}
	return f.Live.Spec
}

// storedSpec returns the live spec without its defaults. It keeps the immutable
// values that were once configured, and the defaults that exact shows to be stored.
func (f *Facts) storedSpec(exact spec.Object) spec.Object {
	live := f.liveSpec()
	if live == nil {
		return nil
	}
	stored := f.Schema.Recover(live, exact)
	for _, at := range f.Record.Kept {
		if value, ok := at.Get(live); ok {
			stored = at.Set(stored, value)
		}
	}
	return stored
}

// immutables returns the fields that cannot change in place on this cluster.
func (f *Facts) immutables() []spec.Node {
	if f.Schema == nil || f.Schema.Checker == nil {
		return f.Kind.Fields.Immutables(nil) // A server that validates enforces its own marks.
	}
	return f.Kind.Fields.Immutables(f.Schema.Schema)
}

// changes returns the differences that need a write. Deleting the line of an
// immutable field or of a write-only attribute needs none: the value stays.
func (f *Facts) changes() []spec.Change {
	changes := f.Kind.Fields.Diff(f.OwnedSpec(f.Prior), f.OwnedSpec(f.Planned))
	if f.Prior == nil || len(changes) == 0 {
		return changes
	}
	immutable, stays := pathSet{}, pathSet{}
	for _, node := range f.immutables() {
		immutable[node.Path.Key()] = true
	}
	return slices.DeleteFunc(changes, func(change spec.Change) bool {
		if _, wasWriteOnly := change.Old.(spec.WriteOnly); change.Removed && (wasWriteOnly || immutable[change.Path.Key()]) {
			stays[change.Path.Key()] = true
		}
		_, isInside := stays.covering(change.Path)
		return isInside
	})
}

// ruleInput returns what a chart rule sees of a spec that is or will be stored.
func (f *Facts) ruleInput(cluster Cluster, o *Owned, stored spec.Object) expr.Input {
	input := cluster.Input(o.Ref)
	input.NameUnknown, input.NamespaceUnknown = o.NameUnknown, o.NamespaceUnknown
	input.Written, input.Spec = stored, f.Storage.Effective(stored, f.Schema.Schema)
	return input
}

func labelsOf(names *spec.Field, paths []spec.Path, root spec.Object) []string {
	labels := make([]string, len(paths))
	for index, at := range paths {
		labels[index] = names.Label(at, root)
	}
	return labels
}
