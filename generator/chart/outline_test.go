package chart_test

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// dice makes schemas and values in which a key always has the type that its
// name says, since a field that only a branch declares takes that branch's type.
type dice struct{ *rand.Rand }

var keys = []string{"string", "integer", "array", "object"}

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func (d dice) value(kind string, depth int) spec.Value {
	switch kind {
	case "string":
		return pick(d, "", "a", "b", "ab", "abc")
	case "integer":
		return pick[json.Number](d, "0", "1", "2", "3")
	case "array":
		list := spec.List{}
		for range d.IntN(3) {
			list = append(list, d.value("string", 0))
		}
		return list
	}
	object := spec.Object{}
	for _, key := range keys {
		if depth > 0 && d.IntN(2) == 0 {
			object[key] = d.value(key, depth-1)
		}
	}
	return object
}

func (d dice) schema(kind string, depth int) spec.Object {
	schema := spec.Object{}
	maybe := func(keyword string, value func() spec.Value) {
		if d.IntN(4) == 0 {
			schema[keyword] = value()
		}
	}
	number := func() spec.Value { return d.value("integer", 0) }
	maybe("type", func() spec.Value { return kind })
	switch kind {
	case "string":
		maybe("enum", func() spec.Value { return spec.List{d.value(kind, 0), d.value(kind, 0)} })
		maybe("pattern", func() spec.Value { return pick(d, "^a", "b$") })
		maybe(pick(d, "minLength", "maxLength"), number)
	case "integer":
		maybe("const", number)
		maybe(pick(d, "minimum", "exclusiveMinimum"), number)
		maybe(pick(d, "maximum", "exclusiveMaximum"), number)
	case "array":
		maybe("items", func() spec.Value { return d.schema("string", depth-1) })
		maybe(pick(d, "minItems", "maxItems"), number)
	case "object":
		properties := spec.Object{}
		for _, key := range keys {
			if depth >= 0 && d.IntN(2) == 0 {
				properties[key] = d.schema(key, depth-1)
			}
		}
		schema["properties"] = properties
		maybe("required", func() spec.Value { return spec.List{pick(d, keys...)} })
		maybe("additionalProperties", func() spec.Value { return d.IntN(2) == 0 })
	}
	if depth > 0 {
		sub := func() spec.Value { return d.schema(kind, depth-1) }
		for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
			maybe(keyword, func() spec.Value { return spec.List{sub(), sub()} })
		}
		for _, keyword := range []string{"if", "then", "else", "not"} {
			maybe(keyword, sub)
		}
	}
	return schema
}

func TestFieldsAreNeverStricterThanTheSchema(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(1, 2))}
	accepted := 0
	for range 200 {
		text := []byte(spec.Encode(d.schema("object", 2)))
		root, err := chart.Parse(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		original, errOriginal := chart.Compile(text)
		outline, errOutline := chart.Compile(root.Schema())
		if errOriginal != nil || errOutline != nil {
			t.Fatalf("%s: %v, %v", text, errOriginal, errOutline)
		}
		for range 60 {
			if value := d.value("object", 2); original.Validate(value) == nil {
				accepted++
				if err := outline.Validate(value); err != nil {
					t.Fatalf("%s\naccepts %s, but its fields do not: %v", text, spec.Encode(value), err)
				}
			}
		}
	}
	if accepted < 1000 {
		t.Errorf("only %d values were valid, too few to tell", accepted)
	}
}
