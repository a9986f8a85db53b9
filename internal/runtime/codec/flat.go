//nolint:unused // It cannot see that generic methods are called through a constraint.
package codec

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Flat is a nested model whose one field, which has no name, is the attribute itself.
type Flat[M Model[M]] struct {
	Presence
	Fields M
}

func (Flat[M]) unknown() Flat[M] { return Flat[M]{Presence: Unknown} }

func (f Flat[M]) fromTerraform(at *cursor, value tftypes.Value) Flat[M] {
	return Flat[M]{Known, f.Fields.Read(Reader{at, map[string]tftypes.Value{"": value}})}
}

func (f Flat[M]) toTerraform(as tftypes.Type) tftypes.Value {
	return attributesOf(f.Fields, tftypes.Object{AttributeTypes: map[string]tftypes.Type{"": as}})[""]
}

func (Flat[M]) fromJSON(value spec.Value) Flat[M] { return Flat[M](Object[M]{}.fromJSON(value)) }

func (f Flat[M]) toJSON() spec.Value { return f.Fields.Expand() }
