package pipeline

import (
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// promise is what a configuration may rely on in an attribute.
type promise struct {
	key, shape          string
	required, writeOnly bool
}

func TestNoFoldBreaksAnAttribute(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		record := &ledger.Ledger{}
		var before map[string]promise
		for range rapid.IntRange(2, 6).Draw(t, "folds") {
			record = foldAndReload(t, record)
			after := promises(t, record)
			for name, old := range before {
				now, ok := after[name]
				if !ok || now.key != old.key || now.shape != old.shape || now.required && !old.required || old.writeOnly && !now.writeOnly {
					t.Fatalf("%s was %+v and is %+v", name, old, now)
				}
			}
			for name, now := range after {
				_, existed := before[name]
				_, parentExisted := before[strings.TrimSuffix(name, path.Ext(name))]
				if now.required && !existed && parentExisted {
					t.Fatalf("%s is new and required", name)
				}
			}
			before = after
		}
	})
}

// foldAndReload folds in a release, which may be a known or an older one.
func foldAndReload(t *rapid.T, record *ledger.Ledger) *ledger.Ledger {
	kind := rapid.SampledFrom([]string{"Widget", "Widget", "Widget", "Gadget"}).Draw(t, "kind")
	name := strings.ToLower(kind)
	c := chart.Chart{Kind: kind, Plural: name + "s", Singular: name, Prefix: name + "-"}
	if err := c.SetSchema([]byte(spec.Encode(drawObject(t, 2)))); err != nil {
		t.Fatal(err)
	}
	release := rapid.SampledFrom([]string{"v1.0.0", "v1.1.0", "v2.0.0", "main"}).Draw(t, "release")
	if err := record.Fold(release, []chart.Chart{c}); err != nil {
		t.Fatal(err)
	}
	folder := fstest.MapFS{}
	for name, text := range record.Files() {
		folder[name] = &fstest.MapFile{Data: text}
	}
	record, err := ledger.Load(folder)
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func drawObject(t *rapid.T, depth int) spec.Object {
	properties, required := spec.Object{}, spec.List{}
	for _, key := range []string{"size", "password", "nodeGroups"} {
		presence := rapid.IntRange(0, 2).Draw(t, key)
		if presence > 0 {
			properties[key] = drawSchema(t, depth)
		}
		if presence > 1 {
			required = append(required, key)
		}
	}
	return spec.Object{"type": "object", "properties": properties, "required": required}
}

func drawSchema(t *rapid.T, depth int) spec.Object {
	types := []string{"string", "integer", "number", "boolean", "int-or-string", "any"}
	if depth > 0 {
		types = append(types, "object", "object", "map", "array")
	}
	switch of := rapid.SampledFrom(types).Draw(t, "type"); of {
	case "object":
		return drawObject(t, depth-1)
	case "map":
		return spec.Object{"type": "object", "additionalProperties": drawSchema(t, depth-1)}
	case "array":
		return spec.Object{"type": "array", "items": drawSchema(t, depth-1)}
	case "int-or-string":
		return spec.Object{"x-kubernetes-int-or-string": true}
	case "any":
		return spec.Object{}
	default:
		return spec.Object{"type": of}
	}
}

// promises returns those of every type and attribute, by dotted name.
func promises(t *rapid.T, record *ledger.Ledger) map[string]promise {
	kinds, _, err := resolve.Kinds(record, &overrides.Set{})
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]promise{}
	var add func(name string, field *resolve.Field)
	add = func(name string, field *resolve.Field) {
		all[name] = promise{field.Key, chart.Shape(field.Type, ""), field.Presence == resolve.Required, field.WriteOnly}
		if field.Elem != nil {
			add(name+".*", field.Elem)
		}
		for _, child := range field.Fields {
			add(name+"."+child.Name, child)
		}
	}
	for _, k := range kinds {
		add(k.TypeName, k.Spec)
	}
	return all
}
