package lint

import (
	"maps"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const providerName = "cozystack"

// shape is what an expression's value should look like. A nil *shape takes anything.
type shape struct {
	// place names an object that drops every key beyond its attributes. It is
	// empty for a map, a list and the provider's block.
	place      string
	attributes map[string]*shape
	// element is the shape of each map entry or list item.
	element *shape
}

// at returns the shape of the value at step.
func (s *shape) at(step string) *shape {
	if s.element != nil {
		return s.element
	}
	return s.attributes[step]
}

func (s *shape) names() []string {
	return slices.Collect(maps.Keys(s.attributes))
}

// blockShapes returns the shape of each block, by its first label.
func blockShapes(kinds []*resolve.Kind) map[string]*shape {
	blocks := map[string]*shape{providerName: {attributes: map[string]*shape{
		"exec": object("provider."+providerName+".exec", "api_version", "command", "args", "env"),
	}}}
	// The resource for any kind has its spec as JSON.
	anyKind := &resolve.Kind{TypeName: "application", Spec: &resolve.Field{Type: spec.TypeObject}}
	for _, k := range append([]*resolve.Kind{anyKind}, kinds...) {
		typeName := providerName + "_" + k.TypeName
		resource := fieldShape(typeName, k.Spec)
		resource.attributes["metadata"] = object(typeName+".metadata", "labels", "annotations")
		resource.attributes["timeouts"] = object(typeName+".timeouts", "create", "update", "delete")
		blocks[typeName] = resource
	}
	return blocks
}

func object(place string, names ...string) *shape {
	s := &shape{place: place, attributes: map[string]*shape{}}
	for _, name := range names {
		s.attributes[name] = nil
	}
	return s
}

func fieldShape(place string, field *resolve.Field) *shape {
	if field.Elem != nil {
		return &shape{element: fieldShape(place+"."+spec.Wildcard, field.Elem)}
	}
	if field.Type != spec.TypeObject {
		return nil
	}
	s := object(place)
	for _, child := range field.Fields {
		for _, name := range child.Attributes() {
			s.attributes[name] = nil
		}
		s.attributes[child.Name] = fieldShape(place+"."+child.Name, child)
	}
	return s
}
