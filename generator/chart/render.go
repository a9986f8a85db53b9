package chart

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Schema writes the tree as a JSON Schema without prose, in the dialect of
// Cozystack's own charts.
func (n *Node) Schema() json.RawMessage {
	return json.RawMessage(spec.Encode(n.render()))
}

func (n *Node) render() spec.Object {
	schema := spec.Object{}
	n.renderType(schema)
	n.renderLimits(schema)
	if n.Default != "" {
		schema["default"] = json.RawMessage(n.Default)
	}
	if n.Immutable {
		schema["x-kubernetes-validations"] = spec.List{spec.Object{"rule": "self == oldSelf"}}
	}
	if n.Secret {
		schema["writeOnly"] = true
	}
	if n.Open || n.Reason == ReasonFreeForm || n.Reason == ReasonHuge {
		schema["x-kubernetes-preserve-unknown-fields"] = true
	}
	switch {
	case n.Type == spec.TypeList:
		schema["items"] = n.Elem.render()
	case n.Type == spec.TypeMap:
		schema["additionalProperties"] = n.Elem.render()
	case n.Type == spec.TypeObject:
		n.renderProperties(schema)
	case n.Reason == ReasonForbidden:
		schema["not"] = spec.Object{}
	}
	return schema
}

var schemaTypes = map[spec.Type]string{
	spec.TypeString: "string", spec.TypeInteger: "integer", spec.TypeNumber: "number", spec.TypeBool: "boolean",
	spec.TypeObject: "object", spec.TypeMap: "object", spec.TypeList: "array",
}

func (n *Node) renderType(schema spec.Object) {
	names := n.Accepts
	switch {
	case n.Type == spec.TypeIntOrString || n.Type == spec.TypeQuantity:
		branches := spec.List{spec.Object{"type": "integer"}, spec.Object{"type": "string"}}
		if n.Nullable {
			branches = append(branches, spec.Object{"type": "null"})
		}
		schema["anyOf"], schema["x-kubernetes-int-or-string"] = branches, true
		return
	case n.Reason == ReasonBare || n.Reason == ReasonFreeForm:
		names = []string{"object"}
	case n.Type != spec.TypeJSON:
		names = []string{schemaTypes[n.Type]}
	}
	switch {
	case len(names) == 0:
	case n.Nullable:
		schema["type"] = append(slices.Clip(names), "null")
	case len(names) == 1:
		schema["type"] = names[0]
	default:
		schema["type"] = names
	}
}

var sizeKeywords = map[spec.Type]string{spec.TypeString: "Length", spec.TypeList: "Items", spec.TypeMap: "Properties"}

func (n *Node) renderLimits(schema spec.Object) {
	if n.Enum != nil {
		var values spec.List
		for _, value := range n.Enum {
			values = append(values, json.RawMessage(value))
		}
		if n.Nullable {
			values = append(values, nil)
		}
		schema["enum"] = values
	}
	if n.Pattern != "" {
		schema["pattern"] = n.Pattern
	}
	minimum, maximum := "minimum", "maximum"
	if n.ExclusiveMinimum {
		minimum = "exclusiveMinimum"
	}
	if n.ExclusiveMaximum {
		maximum = "exclusiveMaximum"
	}
	size := sizeKeywords[n.Type]
	for keyword, limit := range map[string]json.Number{
		minimum: n.Minimum, maximum: n.Maximum, "min" + size: n.MinSize, "max" + size: n.MaxSize,
	} {
		if limit != "" {
			schema[keyword] = limit
		}
	}
}

func (n *Node) renderProperties(schema spec.Object) {
	properties := spec.Object{}
	var required []string
	for _, key := range slices.Sorted(maps.Keys(n.Properties)) {
		properties[key] = n.Properties[key].render()
		if n.Properties[key].Required {
			required = append(required, key)
		}
	}
	schema["properties"] = properties
	if required != nil {
		schema["required"] = required
	}
	switch {
	case n.Closed:
		schema["additionalProperties"] = false
	case n.Open:
		schema["additionalProperties"] = spec.Object{}
	}
}
