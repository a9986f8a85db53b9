package provider_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

func TestMain(m *testing.M) {
	// These are defaults: the command line is parsed later.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "12")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// Whatever the configurations before it, the server stores the last one, what
// Helm needs filled in, and what someone else stored. The next plan is empty.
func TestAnySequenceOfConfigurationsConverges(t *testing.T) {
	const release = "v1.6.2"
	server, err := sandbox.Start(sandbox.Options{Release: release, FluxPaused: true, NoRequestLog: true})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	plugin := connect(t, server)
	schemas := map[string]*spec.Schema{}
	for _, chart := range server.Charts() {
		if schemas[chart.Kind], err = spec.ParseSchema(chart.Schema); err != nil {
			t.Fatal(err)
		}
	}
	for _, k := range generated.Kinds() {
		schema := schemas[k.Name]
		if schema == nil {
			continue
		}
		t.Run(k.TypeName, rapid.MakeCheck(func(t *rapid.T) {
			defer server.Remove(k.Name, sandbox.RootNamespace, "app")
			r, foreign := plugin.resource(t, k, "app"), spec.Object{}
			for step := range rapid.IntRange(2, 4).Draw(t, "steps") {
				configured, sent := drawValue(t, k.Spec(), schema, release, false)
				r.apply(configured.(spec.Object))
				want := sent.(spec.Object)
				supplies, _ := spec.Decode([]byte(cmp.Or(k.Supplies, "{}")))
				maps.Copy(want, supplies.(spec.Object))
				maps.Copy(want, foreign)
				stored, _ := server.Stored(k.Name, sandbox.RootNamespace, "app")
				if spec.Encode(stored) != spec.Encode(want) {
					t.Fatalf("stored %s\n  want %s", spec.Encode(stored), spec.Encode(want))
				}
				if rapid.Bool().Draw(t, "someone else writes") {
					foreign["foreign"+strconv.Itoa(step)] = spec.Object{"kept": spec.List{true}}
					maps.Copy(stored, foreign)
					server.Store(k.Name, sandbox.RootNamespace, "app", stored)
				}
				if r.plansChange(configured.(spec.Object)) {
					t.Fatalf("the plan of %s is not empty", spec.Encode(configured))
				}
			}
		}))
	}
}

// drawValue returns a valid value to configure, and what the server must store for it.
func drawValue(t *rapid.T, field *spec.Field, schema *spec.Schema, release string, inCollection bool) (configured, sent spec.Value) {
	switch field.Type {
	case spec.TypeObject:
		return drawObject(t, field, schema, release, inCollection)
	case spec.TypeMap:
		entries, sentEntries := spec.Object{}, spec.Object{}
		for _, key := range rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "cD"}), 0, 2).Draw(t, "keys") {
			entries[key], sentEntries[key] = drawValue(t, field.Elem, schema.Elem, release, true)
		}
		return entries, sentEntries
	case spec.TypeList:
		size := rapid.IntRange(0, 2).Draw(t, "size")
		items, sentItems := make(spec.List, size), make(spec.List, size)
		for index := range size {
			items[index], sentItems[index] = drawValue(t, field.Elem, schema.Elem, release, true)
		}
		return items, sentItems
	}
	value := rapid.SampledFrom(choices(field, schema, release)).Draw(t, field.Name)
	return value, value
}

func drawObject(t *rapid.T, field *spec.Field, schema *spec.Schema, release string, inCollection bool) (configured, sent spec.Object) {
	configured, sent = spec.Object{}, spec.Object{}
	for _, child := range field.Fields {
		if child.Replace || child.Releases != nil && !slices.Contains(child.Releases, release) {
			continue
		}
		property, required := schema.Properties[child.Key], slices.Contains(schema.Required, child.Key)
		switch {
		case required && property.Default == nil && child.Fill == "" || rapid.Bool().Draw(t, "set "+child.Name):
			configured[child.Key], sent[child.Key] = drawValue(t, child, property, release, inCollection)
		case child.Fill != "":
			sent[child.Key] = json.RawMessage(child.Fill)
		case required && inCollection:
			sent[child.Key] = property.Default
		}
	}
	return configured, sent
}

// choices are few, and include the default, so that steps often meet the same value again.
func choices(field *spec.Field, schema *spec.Schema, release string) []spec.Value {
	var values []spec.Value
	if field.Limits != nil {
		for _, choice := range field.Limits.Enum {
			if value, err := spec.Decode([]byte(choice.Value)); err == nil && (choice.Releases == nil || slices.Contains(choice.Releases, release)) {
				values = append(values, value)
			}
		}
	}
	if len(values) > 0 {
		return values
	}
	values = map[spec.Type][]spec.Value{
		spec.TypeJSON:        {spec.Object{}, spec.Object{"n": json.Number("9007199254740993")}},
		spec.TypeString:      {"", "text"},
		spec.TypeIntOrString: {json.Number("0"), "007"},
		spec.TypeQuantity:    {json.Number("0"), "2", "1024Mi"},
		spec.TypeInteger:     {json.Number("0"), json.Number("3")},
		spec.TypeNumber:      {json.Number("0"), json.Number("0.5")},
		spec.TypeBool:        {false, true},
	}[field.Type]
	if _, isNumber := schema.Default.(json.Number); schema.Default != nil && (!isNumber || field.Type == spec.TypeInteger) {
		values = append(values, schema.Default)
	}
	if field.Limits != nil && field.Limits.Minimum != "" {
		values = append(values, field.Limits.Minimum)
	}
	return slices.DeleteFunc(values, func(value spec.Value) bool { return field.Violation(value) != "" })
}
