//nolint:unused // It cannot see that generic methods are called through a constraint.
package codec

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Model is a pointer M to a generated struct. Read and Flatten are
// constructors, which work on a nil M.
type Model[M any] interface {
	Read(in Reader) M
	Write(out Writer)
	Expand() spec.Object
	Flatten(in spec.Object) M
}

// ExpandModel turns a resource's attributes into the spec that they name. Its
// error joins an [*Error] for each bad value.
func ExpandModel[M Model[M]](attributes map[string]tftypes.Value) (spec.Object, error) {
	var model M
	var at cursor
	model = model.Read(Reader{&at, attributes})
	if len(at.errors) > 0 {
		return nil, errors.Join(at.errors...)
	}
	return model.Expand(), nil
}

// FlattenModel gives a value for each of the model's attributes that the type has.
func FlattenModel[M Model[M]](values spec.Object, in tftypes.Object) map[string]tftypes.Value {
	var model M
	return attributesOf(model.Flatten(values), in)
}

func attributesOf[M Model[M]](model M, in tftypes.Object) map[string]tftypes.Value {
	out := Writer{in.AttributeTypes, make(map[string]tftypes.Value, len(in.AttributeTypes))}
	model.Write(out)
	return out.attributes
}

// Object is a nested model.
type Object[M Model[M]] struct {
	Presence
	Fields M
}

func (Object[M]) unknown() Object[M] { return Object[M]{Presence: Unknown} }

func (o Object[M]) fromTerraform(at *cursor, value tftypes.Value) Object[M] {
	attributes, _ := as[map[string]tftypes.Value](at, value)
	return Object[M]{Known, o.Fields.Read(Reader{at, attributes})}
}

func (o Object[M]) toTerraform(as tftypes.Type) tftypes.Value {
	return tftypes.NewValue(as, attributesOf(o.Fields, as.(tftypes.Object)))
}

func (o Object[M]) fromJSON(value spec.Value) Object[M] {
	if values, ok := value.(spec.Object); ok {
		return Object[M]{Known, o.Fields.Flatten(values)}
	}
	return Object[M]{}
}

func (o Object[M]) toJSON() spec.Value { return o.Fields.Expand() }

// Reader gives the attributes of one object.
type Reader struct {
	at         *cursor
	attributes map[string]tftypes.Value
}

// Read fills a field from the attribute of that name, if there is one.
func Read[T Value[T]](in Reader, name string, field *T) {
	if value, ok := in.attributes[name]; ok && !value.IsNull() {
		*field = read[T](in.at, tftypes.AttributeName(name), value)
	}
}

// Conflict fails if two attributes that stand for one key are both set. An
// unknown one may still turn out to be null.
func (in Reader) Conflict(name string, presence Presence, other string, otherPresence Presence) {
	if presence == Known && otherPresence == Known {
		in.at.fail("conflicts with "+name+"; set only one of them", tftypes.AttributeName(other))
	}
}

// Writer collects the attributes of one object.
type Writer struct {
	types      map[string]tftypes.Type
	attributes map[string]tftypes.Value
}

// Write gives a field to the attribute of that name, if there is one.
func Write[T Value[T]](out Writer, name string, field T) {
	if as, ok := out.types[name]; ok {
		out.attributes[name] = write(field, as)
	}
}

// Expand stores a field under key, unless it is null. Of the fields that share
// a key, a known one wins over an unknown one.
func Expand[T jsonValue[T]](out spec.Object, key string, field T) {
	if field.presence() == Known || field.presence() == Unknown && out[key] == nil {
		out[key] = expand(field)
	}
}

// Flatten fills a field from key, and reports whether the field holds it.
func Flatten[T jsonValue[T]](in spec.Object, key string, field *T) bool {
	if value := in[key]; value != nil {
		*field = flatten[T](value)
	}
	return (*field).presence() != Null
}

// FlattenShape is [Flatten] for a shape of a retyped key that is not the last.
// It passes over an object of which the field would hold nothing.
func FlattenShape[T jsonValue[T]](in spec.Object, key string, field *T) bool {
	var shape T
	if !Flatten(in, key, &shape) {
		return false
	}
	given, _ := in[key].(spec.Object)
	if held, ok := expand(shape).(spec.Object); ok && len(held) == 0 && len(given) > 0 {
		return false
	}
	*field = shape
	return true
}
