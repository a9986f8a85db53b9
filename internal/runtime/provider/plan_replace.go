package provider

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"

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

// judge compares an immutable field's configured value with the one that the
// object was created or imported with. Silence changes nothing.
func (p *private) judge(node spec.Node, prior, planned spec.Object, schema *servedSchema) verdict {
	configured, ok := node.Path.Get(planned)
	previous, _ := node.Path.Get(prior)
	if !ok || !node.Field.Fits(configured) || node.Field.Equal(configured, previous) {
		return sameValue
	}
	if !spec.Known(configured) {
		return unknownValue
	}
	original, followsEdit := previous, false
	if o := p.origin(node.Path); o != nil {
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

// replacements returns the attributes that force a new object.
func (p *proposal) replacements() path.Paths {
	if p.creates() {
		return nil
	}
	var paths path.Paths
	for _, name := range []string{"name", "namespace"} {
		if !p.plan[name].Equal(p.state[name]) {
			paths = append(paths, path.Root(name))
		}
	}
	for _, node := range p.fields().Immutables() {
		verdict := p.private.judge(node, p.prior.all, p.planned.all, p.schema)
		if verdict == sameValue {
			continue
		}
		at, label := p.attributePath(node.Path, p.planned.all), p.fields().Label(node.Path, p.planned.all)
		if _, typed := node.Path.Get(p.planned.typed); !typed {
			at = path.Root("extra_spec")
		}
		switch verdict {
		case unknownValue:
			p.report(true, at, "An immutable value is not known yet", fmt.Sprintf(
				"%s cannot change in place. If it turns out to differ, apply stops before it writes, "+
					"with an error about an inconsistent final plan. The next plan then shows the replacement.", label))
		case firstName:
			p.report(true, at, "An immutable value is set for the first time", fmt.Sprintf(
				"%s was created with %s empty, which leaves the choice to the cluster. The new value is stored, "+
					"but what exists does not move. Use -replace if it is not the value that is in use.",
				title(p.refOf(p.state)), label))
		default:
			paths = append(paths, at)
		}
	}
	return paths
}
