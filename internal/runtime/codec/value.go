package codec

import (
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Presence says whether a value is there.
type Presence uint8

// The zero value of every type in this package is null.
const (
	Null Presence = iota
	Unknown
	Known
)

func (p Presence) presence() Presence { return p }

func (Presence) unknownJSON() spec.Value { return spec.Unknown{} }

// Value is what one attribute, list item or map entry holds. T is the
// implementing type.
type Value[T any] interface {
	jsonValue[T]
	// fromTerraform is given known values only, and toTerraform is called on them only.
	fromTerraform(at *cursor, value tftypes.Value) T
	toTerraform(as tftypes.Type) tftypes.Value
}

// jsonValue is what one key of a spec holds.
type jsonValue[T any] interface {
	presence() Presence
	unknown() T
	// fromJSON gives null for a value that T cannot hold.
	fromJSON(value spec.Value) T
	// toJSON is called on known values only.
	toJSON() spec.Value
	unknownJSON() spec.Value
}

func read[T Value[T]](at *cursor, step tftypes.AttributePathStep, value tftypes.Value) T {
	var null T
	if value.IsNull() {
		return null
	}
	if !value.IsKnown() {
		return null.unknown()
	}
	at.steps = append(at.steps, step)
	result := null.fromTerraform(at, value)
	at.steps = at.steps[:len(at.steps)-1]
	return result
}

func write[T Value[T]](value T, as tftypes.Type) tftypes.Value {
	switch value.presence() {
	case Known:
		return value.toTerraform(as)
	case Unknown:
		return tftypes.NewValue(as, tftypes.UnknownValue)
	default:
		return tftypes.NewValue(as, nil)
	}
}

func expand[T jsonValue[T]](value T) spec.Value {
	switch value.presence() {
	case Known:
		return value.toJSON()
	case Unknown:
		return value.unknownJSON()
	default:
		return nil
	}
}

func flatten[T jsonValue[T]](value spec.Value) T {
	var null T
	if _, ok := value.(spec.Unknown); ok {
		return null.unknown()
	}
	return null.fromJSON(value)
}
