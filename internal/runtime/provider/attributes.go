package provider

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// attributes are the members of a Terraform object or map. The runtime works on
// them directly: it has no struct for a kind, and reflection would dominate a
// plan. A getter gives its zero value for null and unknown.
type attributes map[string]tftypes.Value

// attributesOf returns a copy that is safe to change.
func attributesOf(object tftypes.Value) attributes {
	members := as[map[string]tftypes.Value](object)
	if members == nil {
		return attributes{}
	}
	return maps.Clone(members)
}

// nullAttributes returns an object of that type with nothing set.
func nullAttributes(object tftypes.Type) attributes {
	a := attributes{}
	for name, member := range object.(tftypes.Object).AttributeTypes {
		a[name] = tftypes.NewValue(member, nil)
	}
	return a
}

func as[T string | bool | []tftypes.Value | map[string]tftypes.Value](value tftypes.Value) T {
	var result T
	if value.IsKnown() && !value.IsNull() {
		if err := value.As(&result); err != nil {
			panic(err) // The schema fixes every type.
		}
	}
	return result
}

func textOf(value tftypes.Value) string { return as[string](value) }

func (a attributes) text(name string) string { return textOf(a[name]) }

func (a attributes) flag(name string, unset bool) bool {
	if a[name].IsNull() {
		return unset
	}
	return as[bool](a[name])
}

func (a attributes) optionalFlag(name string) *bool {
	if a[name].IsNull() {
		return nil
	}
	return new(as[bool](a[name]))
}

func (a attributes) texts(name string) []string {
	var texts []string
	for _, item := range as[[]tftypes.Value](a[name]) {
		texts = append(texts, textOf(item))
	}
	return texts
}

func (a attributes) textMap(name string) map[string]string {
	texts := map[string]string{}
	for key, entry := range attributesOf(a[name]) {
		if !entry.IsNull() {
			texts[key] = textOf(entry)
		}
	}
	return texts
}

func (a attributes) setText(name, text string) { a[name] = tftypes.NewValue(tftypes.String, text) }

func (a attributes) setFlag(name string, flag *bool) {
	if _, has := a[name]; has {
		a[name] = tftypes.NewValue(tftypes.Bool, flag)
	}
}

func (a attributes) setNull(name string) { a[name] = tftypes.NewValue(a[name].Type(), nil) }

func (a attributes) setUnknown(name string) {
	a[name] = tftypes.NewValue(a[name].Type(), tftypes.UnknownValue)
}

func (a attributes) setTexts(name string, texts []string) {
	items := make([]tftypes.Value, len(texts))
	for index, text := range texts {
		items[index] = tftypes.NewValue(tftypes.String, text)
	}
	a[name] = tftypes.NewValue(a[name].Type(), items)
}

func (a attributes) setTextMap(name string, texts map[string]string) {
	entries := attributes{}
	for key, text := range texts {
		entries.setText(key, text)
	}
	a[name] = entries.value(a[name].Type())
}

// setJSON converts a JSON value to the attribute's type. Members that the type
// lacks are dropped, and those that the value lacks are null.
func (a attributes) setJSON(name string, value spec.Value) error {
	raw := tfprotov6.RawState{JSON: []byte(spec.Encode(value))}
	converted, err := raw.UnmarshalWithOpts(a[name].Type(), tfprotov6.UnmarshalOpts{
		ValueFromJSONOpts: tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true},
	})
	if err == nil {
		a[name] = converted
	}
	return err
}

// value leaves out the shared attributes that an object's type lacks.
func (a attributes) value(of tftypes.Type) tftypes.Value {
	if object, ok := of.(tftypes.Object); ok && len(a) > len(object.AttributeTypes) {
		a = maps.Clone(a)
		maps.DeleteFunc(a, func(name string, _ tftypes.Value) bool { return object.AttributeTypes[name] == nil })
	}
	return tftypes.NewValue(of, map[string]tftypes.Value(a))
}
