package resolve

import (
	"cmp"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
)

// clashPrefix goes before a top-level name that is taken.
const clashPrefix = "spec_"

// name gives each of an object's fields its attribute.
func (r *kindResolver) name(fields []*draft) {
	shapes := map[string][]*draft{}
	owners := map[string]*draft{}
	for _, d := range fields {
		earlier := shapes[d.Key]
		shapes[d.Key] = append(earlier, d)
		if overrides.On(d.said.Omit) {
			continue
		}
		d.Name = attributeName(d, earlier)
		if len(d.at.path) == 1 {
			r.avoidTakenNames(d)
		}
		for _, name := range d.Attributes() {
			if first, taken := owners[name]; taken {
				r.failAt(cmp.Or(d.said.Source, first.said.Source, r.source()), r.place(d),
					"%q and %q both give the attribute %s: rename one in the overrides", first.Key, d.Key, name)
				break
			}
			owners[name] = d
		}
	}
	for _, d := range fields {
		r.pointAtSuccessor(d, shapes[d.Key])
	}
}

// attributeName names a later shape of a key for its type: in full, where an
// earlier shape differs only in its elements.
func attributeName(d *draft, earlier []*draft) string {
	name := cmp.Or(d.said.Rename, naming.Attribute(d.Key))
	switch {
	case len(earlier) == 0 || d.said.Shape != "":
		return name
	case slices.ContainsFunc(earlier, func(e *draft) bool { return outerShape(e.recorded) == outerShape(d.recorded) }):
		return name + "_" + naming.Attribute(d.recorded.Shape())
	}
	return name + "_" + outerShape(d.recorded)
}

func reserved(name string) bool {
	return slices.Contains(naming.MetaArguments, name) || slices.Contains(kind.Reserved, name)
}

func (r *kindResolver) avoidTakenNames(d *draft) {
	index := slices.IndexFunc(r.file.Outputs, func(o *overrides.Output) bool { return slices.Contains(d.Attributes(), o.Name) })
	if index < 0 && !reserved(d.Name) {
		return
	}
	if d.said.Rename != "" {
		r.failAt(d.said.Source, r.place(d), "rename: Terraform, the provider or an output already uses %s", d.Name)
	} else if index >= 0 && r.original(d) {
		output := r.file.Outputs[index]
		r.failAt(output.Source, output.Name, "the field %q has this name: choose another for the output", d.Key)
	}
	d.Name = clashPrefix + d.Name
	r.note(d, "its name is taken, so the attribute is %s", d.Name)
}

// original reports whether a field came with the kind's first release, and so
// before any output.
func (r *kindResolver) original(d *draft) bool {
	history := d.recorded.History
	return len(history) > 0 && history[0].Release == d.at.releases[0] && !r.preview[history[0].Release]
}

// pointAtSuccessor tells users of a retyped key which attribute newer releases take.
func (r *kindResolver) pointAtSuccessor(d *draft, shapes []*draft) {
	if len(shapes) == 1 || d.ReplacedBy != "" {
		return
	}
	for _, release := range r.droppedBy(d.recorded.Releases(), d.at.releases) {
		for _, other := range shapes {
			if _, has := other.recorded.In(release); has && other.Name != "" {
				d.ReplacedBy = "Use " + markdown.Code(other.Name) + "."
				return
			}
		}
	}
}

// source is the kind's file, or where it would be.
func (r *kindResolver) source() overrides.Source {
	return cmp.Or(r.file.Source, overrides.Source{File: overrides.Folder + "/" + naming.TypeName(r.recorded.Name) + ".yaml"})
}
