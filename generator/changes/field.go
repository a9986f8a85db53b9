package changes

import (
	"maps"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// field is a node with its whereabouts.
type field struct {
	*chart.Node
	// kind is a [chart.Key].
	kind string
	path spec.Path
	// place is path as a report shows it.
	place string
	// element marks a map's entries or a list's items.
	element bool
}

func rootOf(c *chart.Chart) field { return field{Node: c.Root, kind: c.Key()} }

func (f field) property(key string) field {
	return field{Node: f.Properties[key], kind: f.kind, path: f.path.Child(key), place: chart.KeyPath(f.place, key)}
}

func (f field) elem() field {
	return field{Node: f.Elem, kind: f.kind, path: f.path.Child(spec.Wildcard), place: chart.ElemPath(f.place), element: true}
}

// key is empty for the root and for elements.
func (f field) key() string {
	if f.element || len(f.path) == 0 {
		return ""
	}
	return f.path[len(f.path)-1]
}

// all returns the field and everything below it.
func (f field) all() []field {
	fields := []field{f}
	if f.Elem != nil {
		fields = append(fields, f.elem().all()...)
	}
	for _, key := range slices.Sorted(maps.Keys(f.Properties)) {
		fields = append(fields, f.property(key).all()...)
	}
	return fields
}

// innermost returns the node, or the values in it if it is a collection.
func innermost(n *chart.Node) *chart.Node {
	if n.Elem != nil {
		return innermost(n.Elem)
	}
	return n
}

func typeOf(n *chart.Node) string {
	if n.Elem != nil {
		return chart.TypeName(n.Type) + "(" + typeOf(n.Elem) + ")"
	}
	return ownType(n.Facts)
}

func ownType(f chart.Facts) string {
	name := chart.TypeName(f.Type)
	if f.Reason != "" {
		name += " (" + strings.Join(append([]string{string(f.Reason)}, f.Accepts...), " ") + ")"
	}
	if f.Nullable {
		name += " or null"
	}
	return name
}

// summary is what a reviewer wants to know of a new field.
func summary(n *chart.Node) string {
	parts := []string{typeOf(n)}
	if needed(n.Facts) {
		parts = append(parts, "required")
	}
	if n.Immutable {
		parts = append(parts, "immutable")
	}
	if n.Deprecated {
		parts = append(parts, "deprecated")
	}
	if n.Default != "" {
		parts = append(parts, "default "+n.Default)
	}
	if n.Enum != nil {
		parts = append(parts, "one of "+strings.Join(n.Enum, " "))
	}
	return strings.Join(parts, ", ")
}
