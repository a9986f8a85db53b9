package golden

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"pgregory.net/rapid"

	crowded "github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/golden/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func TestMain(m *testing.M) {
	// These are defaults: the command line is parsed later.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func allKinds() []*codec.Kind { return slices.Concat(generated.Kinds(), crowded.Kinds()) }

func resourceType(t *testing.T, k *codec.Kind) tftypes.Object {
	return k.ResourceSchema(t.Context()).Type().TerraformType(t.Context()).(tftypes.Object)
}

func dataSourceType(t *testing.T, k *codec.Kind) tftypes.Object {
	return k.DataSourceSchema(t.Context()).Type().TerraformType(t.Context()).(tftypes.Object)
}

func TestAnySpecSurvivesFlattenAndExpand(t *testing.T) {
	for _, k := range allKinds() {
		t.Run(k.TypeName, func(t *testing.T) {
			root, types := k.Spec(), []tftypes.Object{resourceType(t, k), dataSourceType(t, k)}
			rapid.Check(t, func(t *rapid.T) {
				given, want := draw(t, root)
				in := types[rapid.IntRange(0, 1).Draw(t, "schema")]
				got, err := k.Expand(overTheWire(t, k, in, k.Flatten(given.(spec.Object), in)))
				if diff := cmp.Diff(want, got); err != nil || diff != "" {
					t.Fatalf("%v\n%s", err, diff)
				}
			})
		})
	}
}

// overTheWire sends attributes as a provider would, which checks them against the type.
func overTheWire(t *rapid.T, k *codec.Kind, in tftypes.Object, attributes map[string]tftypes.Value) map[string]tftypes.Value {
	attributes = maps.Clone(attributes)
	for _, output := range k.Outputs {
		attributes[output.Name] = tftypes.NewValue(in.AttributeTypes[output.Name], nil)
	}
	encoded, err := tfprotov6.NewDynamicValue(in, tftypes.NewValue(in, attributes))
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := encoded.Unmarshal(in)
	if err == nil {
		err = decoded.As(&attributes)
	}
	if err != nil {
		t.Fatal(err)
	}
	return attributes
}

// draw returns a value of the field's type, and the form in which it is sent.
// It ignores limits, so it covers every valid value and more.
func draw(t *rapid.T, field *spec.Field) (given, sent spec.Value) {
	switch field.Type {
	case spec.TypeObject:
		values, sentValues := spec.Object{}, spec.Object{}
		for _, child := range field.Fields {
			if rapid.Bool().Draw(t, child.Name) {
				values[child.Key], sentValues[child.Key] = draw(t, child)
			}
		}
		return values, sentValues
	case spec.TypeMap:
		values, sentValues := spec.Object{}, spec.Object{}
		for _, key := range rapid.SliceOfN(rapid.String(), 0, 3).Draw(t, "keys") {
			values[key], sentValues[key] = draw(t, field.Elem)
		}
		return values, sentValues
	case spec.TypeList:
		size := rapid.IntRange(0, 3).Draw(t, "size")
		values, sentValues := make(spec.List, size), make(spec.List, size)
		for i := range size {
			values[i], sentValues[i] = draw(t, field.Elem)
		}
		return values, sentValues
	case spec.TypeIntOrString, spec.TypeQuantity:
		digits := strconv.Itoa(rapid.IntRange(0, 99).Draw(t, "amount"))
		switch {
		case rapid.Bool().Draw(t, "unit"):
			return digits + "Gi", digits + "Gi"
		case digits == "0":
			return json.Number(digits), json.Number(digits)
		default:
			return json.Number(digits), digits
		}
	case spec.TypeJSON:
		given, _ = draw(t, drawShape(t, 2))
	case spec.TypeString:
		given = rapid.String().Draw(t, "text")
	case spec.TypeBool:
		given = rapid.Bool().Draw(t, "flag")
	case spec.TypeInteger:
		given = json.Number(strconv.FormatInt(rapid.Int64().Draw(t, "integer"), 10))
	case spec.TypeNumber:
		given = json.Number(fmt.Sprintf("%d.%d7", rapid.Int64().Draw(t, "whole"), rapid.Uint64().Draw(t, "fraction")))
	}
	return given, given
}

// drawShape gives free-form JSON something to look like.
func drawShape(t *rapid.T, depth int) *spec.Field {
	types := []spec.Type{spec.TypeString, spec.TypeBool, spec.TypeInteger, spec.TypeNumber}
	if depth == 0 {
		return &spec.Field{Type: rapid.SampledFrom(types).Draw(t, "type")}
	}
	return &spec.Field{Type: rapid.SampledFrom(append(types, spec.TypeMap, spec.TypeList)).Draw(t, "type"), Elem: drawShape(t, depth-1)}
}

func BenchmarkConversion(b *testing.B) {
	for _, k := range allKinds() {
		if k.Name != "Redis" && k.Name != "Kubernetes" {
			continue
		}
		in := k.ResourceSchema(b.Context()).Type().TerraformType(b.Context()).(tftypes.Object)
		root := k.Spec()
		values := rapid.Custom(func(t *rapid.T) spec.Object {
			given, _ := draw(t, root)
			return given.(spec.Object)
		}).Example(1)
		attributes := k.Flatten(values, in)
		b.Run(k.Name+"/flatten", func(b *testing.B) {
			for b.Loop() {
				k.Flatten(values, in)
			}
		})
		b.Run(k.Name+"/expand", func(b *testing.B) {
			for b.Loop() {
				if _, err := k.Expand(attributes); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
