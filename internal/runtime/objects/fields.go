package objects

import (
	"encoding/json"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// OwnPaths makes a block, in place, of each JSON attribute whose paths are owned one by one.
func OwnPaths(described *kind.Object, root *spec.Field) {
	for _, at := range described.OwnsPaths {
		if fields := root.Trace(at, nil); len(fields) == len(at) {
			fields[len(at)-1].Type = spec.TypeObject
		}
	}
}

// Schema returns a kind's defaults: those of the cluster's own document, or the
// built-in ones where that is nil. A text that stands for an unset value is one too. It takes any key, since the server itself
// refuses one that it does not know.
func Schema(described *kind.Object, fields *spec.Field, document json.RawMessage) *spec.Schema {
	root, err := spec.ParseSchema(document)
	if err != nil {
		root = fields.Schema()
	}
	var adapt func(schema *spec.Schema, at spec.Path)
	adapt = func(schema *spec.Schema, at spec.Path) {
		if schema == nil {
			return
		}
		if usual := spellingsAt(described, at).usual(); usual != nil {
			schema.Default = usual
		}
		schema.Open = true
		adapt(schema.Elem, at.Child(spec.Wildcard))
		for key, property := range schema.Properties {
			adapt(property, at.Child(key))
		}
	}
	adapt(root, nil)
	return root
}
