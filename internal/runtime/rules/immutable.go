package rules

import (
	"fmt"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// comparison is what a configured value means for an immutable field.
type comparison uint8

const (
	sameValue    comparison = iota
	unknownValue            // it may differ at apply
	firstValue              // the object was made with the cluster's default, whose name we cannot know
	otherValue
)

// compareImmutable compares an immutable field's configured value with the one that
// the object was created or imported with. An unset attribute never forces a replacement.
func compareImmutable(f *Facts, node spec.Node, prior, planned spec.Object) comparison {
	configured, ok := node.Path.Get(planned)
	previous, _ := node.Path.Get(prior)
	if !ok || !node.Field.Fits(configured) || node.Field.Equal(configured, previous) {
		return sameValue
	}
	if !spec.Known(configured) {
		return unknownValue
	}
	original, followsEdit := previous, false
	if writeOnly, ok := configured.(spec.WriteOnly); ok {
		// Neither state nor the record holds a write-only value, so only the cluster can tell.
		if f.Live == nil || !spec.Known(writeOnly.Secret) {
			return unknownValue
		}
		configured = writeOnly.Secret
		original, _ = node.Path.Get(f.Live.Spec)
	} else if o := f.Record.origin(node.Path); o != nil {
		configured, _ = node.Path.Get(f.Schema.WithDefaults(planned))
		configured = node.Field.Public(configured)
		original, followsEdit = decoded(o.Value), node.Field.Equal(configured, decoded(o.Edit))
	}
	switch {
	case followsEdit || node.Field.Equal(configured, original):
		return sameValue
	case original == nil || original == "":
		return firstValue
	}
	return otherValue
}

// replacements returns the immutable paths that force a new object.
func replacements(f *Facts) (paths []spec.Path) {
	prior, planned := f.OwnedSpec(f.Prior), f.OwnedSpec(f.Planned)
	for _, node := range f.immutables() {
		if compareImmutable(f, node, prior, planned) == otherValue {
			paths = append(paths, node.Path)
		}
	}
	return paths
}

// immutableWarnings names the immutable values that force no replacement, and may not do what the user expects.
func immutableWarnings(f *Facts) (findings []Finding) {
	prior, planned := f.OwnedSpec(f.Prior), f.OwnedSpec(f.Planned)
	for _, node := range f.immutables() {
		warning := Finding{Rule: "immutable", Path: node.Path, Root: planned}
		switch compareImmutable(f, node, prior, planned) {
		case unknownValue:
			warning.Title, warning.Text = "An immutable value is not known yet", fmt.Sprintf(
				"%s cannot change in place. If it turns out to differ, apply stops before it writes, "+
					"with an error about an inconsistent final plan. The next plan then shows the replacement.", f.Names.Label(node.Path, planned))
		case firstValue:
			warning.Title, warning.Text = "An immutable value is set for the first time", fmt.Sprintf(
				"The object was created with %s empty, which leaves the choice to the cluster. The new value is stored, "+
					"but what exists does not move. Use -replace if it is not the value that is in use.", f.Names.Label(node.Path, planned))
		default:
			continue
		}
		warning.Subject = f.Planned.Subject(node.Path)
		findings = append(findings, warning)
	}
	return findings
}

// AdoptionWarnings names the immutable values that differ from those with which the platform made the object.
func (p *Proposal) AdoptionWarnings() (findings []Finding) {
	f := &p.facts
	for _, node := range f.immutables() {
		current, _ := node.Path.Get(f.Live.Spec)
		if configured, ok := node.Path.Get(p.spec.planned); ok && !node.Field.Equal(configured, current) {
			label := f.Names.Label(node.Path, p.spec.planned)
			findings = append(findings, Finding{Rule: "immutable", Path: node.Path, Root: p.spec.planned,
				Title: label + " of " + ObjectName + " has no effect on what exists",
				Text:  "Its tenant installed the module before " + label + " was stored, and the value cannot change in place, so what exists does not move."})
		}
	}
	return findings
}
