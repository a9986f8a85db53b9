package codec_test

import (
	"encoding/json"
	"errors"
	"math/big"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// single is a model with one attribute, "a", under the key "k".
type single[T codec.Value[T]] struct{ field T }

func (*single[T]) Read(in codec.Reader) *single[T] {
	m := &single[T]{}
	codec.Read(in, "a", &m.field)
	return m
}

func (m *single[T]) Write(out codec.Writer) { codec.Write(out, "a", m.field) }

func (m *single[T]) Expand() spec.Object {
	out := spec.Object{}
	codec.Expand(out, "k", m.field)
	return out
}

func (*single[T]) Flatten(in spec.Object) *single[T] {
	m := &single[T]{}
	codec.Flatten(in, "k", &m.field)
	return m
}

type conversions struct {
	expand  func(map[string]tftypes.Value) (spec.Object, error)
	flatten func(spec.Object, tftypes.Object) map[string]tftypes.Value
}

func of[T codec.Value[T]]() conversions {
	return conversions{codec.ExpandModel[*single[T]], codec.FlattenModel[*single[T]]}
}

var (
	null    = tftypes.NewValue(tftypes.String, nil)
	unknown = tftypes.NewValue(tftypes.String, tftypes.UnknownValue)
)

func text(s string) tftypes.Value { return tftypes.NewValue(tftypes.String, s) }

func number(digits string) tftypes.Value {
	value, _, _ := big.ParseFloat(digits, 10, 512, big.ToNearestEven)
	return tftypes.NewValue(tftypes.Number, value)
}

func list(items ...tftypes.Value) tftypes.Value {
	return tftypes.NewValue(tftypes.List{ElementType: tftypes.String}, items)
}

type entries = map[string]tftypes.Value

func mapOf(values entries) tftypes.Value {
	return tftypes.NewValue(tftypes.Map{ElementType: tftypes.String}, values)
}

func object(a tftypes.Value) tftypes.Value {
	return tftypes.NewValue(tftypes.Object{AttributeTypes: map[string]tftypes.Type{"a": a.Type()}}, entries{"a": a})
}

func nullOf(value tftypes.Value) tftypes.Value { return tftypes.NewValue(value.Type(), nil) }

func TestConversions(t *testing.T) {
	const both, expandOnly, flattenOnly = 0, 1, 2
	tests := map[string]struct {
		conversions
		direction int
		terraform tftypes.Value
		json      spec.Value
	}{
		"null is absent":        {of[codec.String](), both, null, nil},
		"empty string":          {of[codec.String](), both, text(""), ""},
		"false":                 {of[codec.Bool](), both, tftypes.NewValue(tftypes.Bool, false), false},
		"zero":                  {of[codec.Integer](), both, number("0"), json.Number("0")},
		"largest integer":       {of[codec.Integer](), both, number("9223372036854775807"), json.Number("9223372036854775807")},
		"fraction":              {of[codec.Number](), both, number("0.1"), json.Number("0.1")},
		"no exponent":           {of[codec.Number](), both, number("1e25"), json.Number("1" + strings.Repeat("0", 25))},
		"tiny":                  {of[codec.Number](), both, number("1e-9"), json.Number("0.000000001")},
		"quantity":              {of[codec.IntOrString](), both, text("2"), "2"},
		"plain zero":            {of[codec.IntOrString](), both, text("0"), json.Number("0")},
		"empty list":            {of[codec.List[codec.String]](), both, list(), spec.List{}},
		"empty map":             {of[codec.Map[codec.String]](), both, mapOf(entries{}), spec.Object{}},
		"empty object":          {of[codec.Object[*single[codec.String]]](), both, object(null), spec.Object{}},
		"JSON":                  {of[codec.JSON](), both, text(`{"a":[1.50,null]}`), spec.Object{"a": spec.List{json.Number("1.50"), nil}}},
		"JSON null as an item":  {of[codec.List[codec.JSON]](), both, list(text("null")), spec.List{nil}},
		"unknown":               {of[codec.JSON](), both, unknown, spec.Unknown{}},
		"unknown item":          {of[codec.List[codec.String]](), both, list(text("x"), unknown), spec.List{"x", spec.Unknown{}}},
		"unknown entry":         {of[codec.Map[codec.String]](), both, mapOf(entries{"x": unknown}), spec.Object{"x": spec.Unknown{}}},
		"unknown in an object":  {of[codec.Object[*single[codec.String]]](), both, object(unknown), spec.Object{"k": spec.Unknown{}}},
		"null entry":            {of[codec.Map[codec.String]](), expandOnly, mapOf(entries{"x": null}), spec.Object{}},
		"whole float64":         {of[codec.Number](), expandOnly, tftypes.NewValue(tftypes.Number, float64(1<<70)), json.Number("1180591620717411303424")},
		"number for a quantity": {of[codec.IntOrString](), flattenOnly, text("2000"), json.Number("2e3")},
		"2.0 is an integer":     {of[codec.Integer](), flattenOnly, number("2"), json.Number("2.0")},
		"2.5 is no integer":     {of[codec.Integer](), flattenOnly, nullOf(number("0")), json.Number("2.5")},
		"endless number":        {of[codec.IntOrString](), flattenOnly, null, json.Number("1e99999999")},
		"ill-typed":             {of[codec.String](), flattenOnly, null, true},
		"ill-typed item":        {of[codec.List[codec.String]](), flattenOnly, nullOf(list()), spec.List{"x", true}},
		"ill-typed entry":       {of[codec.Map[codec.String]](), flattenOnly, mapOf(entries{"x": text("1")}), spec.Object{"x": "1", "y": true, "z": nil}},
		"undeclared key":        {of[codec.Object[*single[codec.String]]](), flattenOnly, object(null), spec.Object{"other": "x"}},
		"JSON with an unknown":  {of[codec.JSON](), flattenOnly, unknown, spec.List{spec.Unknown{}}},
		"secret without twins":  {of[codec.JSON](), flattenOnly, null, spec.WriteOnly{Version: "1", Secret: "s"}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			values := spec.Object{}
			if test.json != nil {
				values["k"] = test.json
			}
			if test.direction != flattenOnly {
				got, err := test.expand(entries{"a": test.terraform, "ignored": text("x")})
				if diff := cmp.Diff(values, got); err != nil || diff != "" {
					t.Errorf("expand: %v\n%s", err, diff)
				}
			}
			if test.direction != expandOnly {
				got := test.flatten(values, object(test.terraform).Type().(tftypes.Object))
				if len(got) != 1 || !got["a"].Equal(test.terraform) {
					t.Errorf("flatten gave %v, want %v", got, test.terraform)
				}
			}
		})
	}
}

func TestErrorsNameThePlaceAndNeverTheValue(t *testing.T) {
	tests := []struct {
		conversions
		value tftypes.Value
		want  string
	}{
		{of[codec.Integer](), number("1.5"), "a must be a whole number that fits in 64 bits."},
		{of[codec.Integer](), number("1e19"), "a must be a whole number that fits in 64 bits."},
		{of[codec.Number](), number("1e9999"), "a is too large or too small for the server."},
		{of[codec.Bool](), text("hunter2"), "a has the wrong type."},
		{of[codec.JSON](), text("null"), "a is the JSON null, which reads back as unset; leave it out instead."},
		{of[codec.Map[codec.JSON]](), mapOf(entries{"x.y": text("")}), `a["x.y"] is not exactly one JSON value; build it with jsonencode.`},
		{
			of[codec.Object[*single[codec.List[codec.JSON]]]](), object(list(text("{}"), text("hunter2"), null)),
			"a.a[1] is not valid JSON at byte 1; build it with jsonencode.\na.a[2] is null; leave the item out instead.",
		},
	}
	for _, test := range tests {
		if _, err := test.expand(entries{"a": test.value}); err == nil || err.Error() != test.want {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestErrorCarriesItsPath(t *testing.T) {
	_, err := of[codec.List[codec.String]]().expand(entries{"a": list(null, text("x"), null)})
	want := tftypes.NewAttributePath().WithAttributeName("a").WithElementKeyInt(0)
	if first, ok := errors.AsType[*codec.Error](err); !ok || !first.Path.Equal(want) {
		t.Errorf("got %v, want an error at %v", err, want)
	}
}

func TestFlattenShapePassesOverAnObjectThatItCannotHold(t *testing.T) {
	for value, want := range map[string]bool{`{}`: true, `{"x":"1"}`: true, `{"x":{}}`: false, `[]`: false} {
		decoded, _ := spec.Decode([]byte(value))
		var field codec.Map[codec.String]
		if held := codec.FlattenShape(spec.Object{"k": decoded}, "k", &field); held != want || (field.Presence == codec.Known) != want {
			t.Errorf("%s: held is %t and the field %v, want %t", value, held, field, want)
		}
	}
}
