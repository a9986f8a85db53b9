package promise_test

import (
	"encoding/json"
	"fmt"
	"slices"

	"pgregory.net/rapid"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// A canary's start says where it may show.
const (
	// sensitiveCanary may be in sensitive attributes.
	sensitiveCanary = "canary-sensitive-"
	// writeOnlyCanary may be nowhere.
	writeOnlyCanary = "canary-write-only-"
)

// drawer makes specs from few values, so that writers often meet.
type drawer struct {
	t *rapid.T
	// stranger draws what someone else stores: no twins, but keys that no schema has.
	stranger bool
	// twins allows write-only secrets, which a list cannot hold.
	twins bool
}

func (d drawer) chance(in int, label string) bool { return rapid.IntRange(1, in).Draw(d.t, label) == 1 }

func (d drawer) labels() map[string]string {
	return rapid.MapOf(rapid.SampledFrom([]string{"owner", "team"}), rapid.SampledFrom([]string{"a", "b"})).Draw(d.t, "labels")
}

func (d drawer) value(field *spec.Field, schema *spec.Schema) spec.Value {
	switch {
	case field.Type == spec.TypeObject:
		return d.object(field, schema)
	case field.Type == spec.TypeMap:
		entries := spec.Object{}
		for _, key := range rapid.SliceOfN(rapid.SampledFrom([]string{"one", "two"}), 0, 2).Draw(d.t, "keys") {
			entries[key] = drawer{d.t, d.stranger, d.twins && field.Elem.Type == spec.TypeObject}.value(field.Elem, schema.Elem)
		}
		return entries
	case field.Type == spec.TypeList:
		items := make(spec.List, rapid.IntRange(0, 2).Draw(d.t, "size"))
		for index := range items {
			items[index] = drawer{t: d.t, stranger: d.stranger}.value(field.Elem, schema.Elem)
		}
		return items
	case field.Sensitive && (field.Type == spec.TypeString || field.Type == spec.TypeJSON):
		number := fmt.Sprint(rapid.IntRange(1, 3).Draw(d.t, "secret"))
		if d.twins && d.chance(2, "twin") {
			return spec.WriteOnly{Version: number}
		} else if field.Type == spec.TypeJSON {
			return spec.Object{"k": sensitiveCanary + number}
		}
		return sensitiveCanary + number
	}
	return rapid.SampledFrom(choices(field)).Draw(d.t, field.Name)
}

func (d drawer) object(field *spec.Field, schema *spec.Schema) spec.Object {
	values := spec.Object{}
	for _, child := range field.Fields {
		if child.Replace || child.Releases != nil && !slices.Contains(child.Releases, release) {
			continue
		}
		property := schema.Properties[child.Key]
		if slices.Contains(schema.Required, child.Key) && property.Default == nil && child.Fill == "" || d.chance(2, child.Name) {
			values[child.Key] = d.value(child, property)
		}
	}
	if d.stranger && d.chance(4, "undeclared") {
		values["undeclared"] = rapid.SampledFrom([]spec.Value{true, spec.Object{"apiToken": sensitiveCanary + "undeclared"}}).Draw(d.t, "value")
	}
	return values
}

func choices(field *spec.Field) (values []spec.Value) {
	if field.Limits != nil {
		for _, choice := range field.Limits.Enum {
			if value, err := spec.Decode([]byte(choice.Value)); err == nil && (choice.Releases == nil || slices.Contains(choice.Releases, release)) {
				values = append(values, value)
			}
		}
	}
	if len(values) > 0 {
		return values[:min(3, len(values))]
	}
	return map[spec.Type][]spec.Value{
		spec.TypeJSON:        {spec.Object{}, spec.Object{"n": json.Number("1")}},
		spec.TypeString:      {"text", "other"},
		spec.TypeIntOrString: {"7", "8"},
		spec.TypeQuantity:    {"2Gi", "3Gi"},
		spec.TypeInteger:     {json.Number("2"), json.Number("3")},
		spec.TypeNumber:      {json.Number("0.5"), json.Number("0.25")},
		spec.TypeBool:        {false, true},
	}[field.Type]
}

// blend takes each key from one spec or the other, down through their blocks: a small edit of the first.
func (d drawer) blend(old, next spec.Object) spec.Object {
	result := spec.Object{}
	for _, key := range sortedKeys(old, next) {
		before, wasBlock := old[key].(spec.Object)
		after, isBlock := next[key].(spec.Object)
		value := old[key]
		if wasBlock && isBlock {
			value = d.blend(before, after)
		} else if d.chance(3, "edit "+key) {
			value = next[key]
		}
		if value != nil {
			result[key] = value
		}
	}
	return result
}

// obscure makes values unknown, at any depth but that of a twin.
func (d drawer) obscure(field *spec.Field, value spec.Value) spec.Value {
	switch value := value.(type) {
	case spec.WriteOnly:
		return value
	case spec.Object:
		if field.Type != spec.TypeJSON && !d.chance(8, "unknown") {
			return d.obscureMembers(field, value)
		}
		return spec.Unknown{}
	case spec.List:
		if field.Type == spec.TypeList && !d.chance(8, "unknown") {
			items := make(spec.List, len(value))
			for index, item := range value {
				items[index] = d.obscure(field.Elem, item)
			}
			return items
		}
		return spec.Unknown{}
	}
	if d.chance(8, "unknown") {
		return spec.Unknown{}
	}
	return value
}

func (d drawer) obscureMembers(field *spec.Field, values spec.Object) spec.Object {
	result := spec.Object{}
	for _, key := range sortedKeys(values) {
		result[key] = d.obscure(field.Child(key, values[key]), values[key])
	}
	return result
}

func sortedKeys(objects ...spec.Object) (keys []string) {
	for _, object := range objects {
		for key := range object {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
