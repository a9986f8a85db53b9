package lifecycle

import (
	"fmt"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// verdict is what a configured value means for an immutable field.
type verdict uint8

const (
	sameValue    verdict = iota
	unknownValue         // it may differ at apply
	firstName            // the object was made with the cluster's default, whose name we cannot know
	otherValue
)

// compareImmutable compares an immutable field's configured value with the one
// that the object was created or imported with. Silence changes nothing.
func (in *Instance) compareImmutable(node spec.Node, planned spec.Object, schema *Schema) verdict {
	configured, ok := node.Path.Get(planned)
	previous, _ := node.Path.Get(in.named(in.Prior))
	if !ok || !node.Field.Fits(configured) || node.Field.Equal(configured, previous) {
		return sameValue
	}
	if !spec.Known(configured) {
		return unknownValue
	}
	original, followsEdit := previous, false
	if o := in.Record.origin(node.Path); o != nil {
		configured, _ = node.Path.Get(schema.WithDefaults(planned))
		configured = node.Field.Public(configured)
		original, followsEdit = decoded(o.Value), node.Field.Equal(configured, decoded(o.Edit))
	}
	switch {
	case followsEdit || node.Field.Equal(configured, original):
		return sameValue
	case original == nil || original == "":
		return firstName
	}
	return otherValue
}

// replacements returns the immutable paths that force a new object, and warns of those that may.
func (in *Instance) replacements(planned *Owned, schema *Schema) (paths []spec.Path) {
	all := in.named(planned)
	for _, node := range in.Kind.Fields.Immutables() {
		f := Finding{Rule: "immutable", Path: node.Path, Root: all, Subject: Subject(planned, node.Path)}
		switch in.compareImmutable(node, all, schema) {
		case unknownValue:
			f.Title, f.Text = "An immutable value is not known yet", fmt.Sprintf(
				"%s cannot change in place. If it turns out to differ, apply stops before it writes, "+
					"with an error about an inconsistent final plan. The next plan then shows the replacement.", in.Names.Label(node.Path, all))
			in.add(f)
		case firstName:
			f.Title, f.Text = "An immutable value is set for the first time", fmt.Sprintf(
				"It was created with %s empty, which leaves the choice to the cluster. The new value is stored, "+
					"but what exists does not move. Use -replace if it is not the value that is in use.", in.Names.Label(node.Path, all))
			in.add(f)
		case otherValue:
			paths = append(paths, node.Path)
		}
	}
	return paths
}

// ExtraSpec is the subject of a finding about a value that was given as JSON.
const ExtraSpec = "extra_spec"

// Subject returns [ExtraSpec] for a path that no typed attribute names.
func Subject(o *Owned, at spec.Path) string {
	if _, typed := at.Get(o.Typed); typed {
		return ""
	}
	return ExtraSpec
}
