package resolve

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	overridefiles "github.com/terraformprovidercozystack/terraform-provider-cozystack/overrides"
)

const gadgetProperties = `
	ref: {type: object, properties: {name: {type: string, default: ""}, uid: {type: string}}},
	ports: {type: array, items: {type: object, required: [port], properties: {port: {type: string}, protocol: {type: string}}}},
	kind: {type: string}`

// gadgets resolves one file over two ordinary kinds, whose second release adds a field.
func gadgets(t *testing.T, file string) ([]*Kind, error) {
	t.Helper()
	l := ledgerOf(t, release{"v1.0.0", ""}, release{"v2.0.0", ""})
	for _, r := range []release{{"v1.0.0", gadgetProperties}, {"v2.0.0", gadgetProperties + ", newField: {type: boolean}"}} {
		objects := []chart.Chart{chartOf(t, "Gadget", "{required: [ref], properties: {"+strings.ReplaceAll(r.properties, "\t", " ")+"}}"), chartOf(t, "Gizmo", "{}")}
		for i := range objects {
			objects[i].API = chart.API{Group: "x.io", Version: "v1"}
		}
		if err := l.FoldObjects(r.name, objects); err != nil {
			t.Fatal(err)
		}
	}
	set, err := overrides.Load(fstest.MapFS{
		"_common.yaml":        {Data: []byte("rules: [{id: of-applications, require: 'false', message: Never.}]")},
		"objects/gadget.yaml": {Data: []byte(file)},
	})
	if err != nil {
		return nil, err
	}
	kinds, _, err := Objects(l, set)
	return kinds, err
}

func TestAnOrdinaryKindTakesItsShapeFromItsFile(t *testing.T) {
	kinds, err := gadgets(t, `kind: Gadget.x.io
object:
  jsonSpec: true
  emptyIsUnset: true
  required: [ref.name]
  flatten: [ref.name]
  anyCase: [ports.*.protocol]
  filled: {ports.*.protocol: TCP}
`)
	if err != nil || len(kinds) != 1 {
		t.Fatalf("want only the kind that has a file, got %d: %v", len(kinds), err)
	}
	k := kinds[0]
	equal(t, map[string]string{
		"ref": "optional", "ref.": "required", "spec_kind": "optional", "new_field": "optional",
		"ports": "optional", "ports.*.port": "required", "ports.*.protocol": "optional",
	}, byPath(k.Spec, func(f *Field) string {
		return map[Presence]string{Optional: "optional", Required: "required"}[f.Presence]
	}))
	equal(t, &kind.Object{Version: "v1", JSONSpec: true, Spellings: []kind.Spelling{
		{Path: spec.Path{"kind"}, Unset: []string{`""`}},
		{Path: spec.Path{"ports"}, Unset: []string{"[]"}},
		{Path: spec.Path{"ports", "*", "protocol"}, AnyCase: true, Unset: []string{`""`, `"TCP"`}},
	}}, k.Object)
	equal(t, nil, k.Rules)
}

func TestOneTypeStandsForAWholeGroup(t *testing.T) {
	kinds, err := gadgets(t, "{kind: '*.x.io', typeName: thing, object: {jsonSpec: true}}")
	if err != nil {
		t.Fatal(err)
	}
	equal(t, []kind.Variant{{Name: "Gadget", Plural: "gadgets"}, {Name: "Gizmo", Plural: "gizmos"}}, kinds[0].Object.Variants)
	equal(t, 2, len(kinds[0].Releases))
}

func TestMistakesInAnOrdinaryKindsFileNameTheirPlace(t *testing.T) {
	for file, want := range map[string]string{
		"kind: Gadget.y.io":                                `"Gadget.x.io"`,
		"kind: Widget":                                     "no release has the ordinary kind",
		"kind: '*.y.io'":                                   "no release has the ordinary kind",
		"{kind: '*.x.io', typeName: thing}":                "needs typeName and object.jsonSpec",
		"{kind: Gadget.x.io, object: {anyCase: [prots]}}":  "has no field prots",
		"{kind: Gadget.x.io, object: {done: name}}":        "done: gives string",
		"{kind: Gadget.x.io, object: {done: spec.reff}}":   "has no field reff",
		"{kind: Gadget.x.io, object: {failed: 'true'}}":    "needs done",
		"{kind: Gadget.x.io, object: {waitTimeout: soon}}": "must be a duration",
	} {
		if _, err := gadgets(t, file); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "overrides/objects/gadget.yaml:1") {
			t.Errorf("%s: want %q and the place, got %v", file, want, err)
		}
	}
}

func TestEveryAttributeOfAnOrdinaryKindHasADescriptionOfOurs(t *testing.T) {
	set, err := overrides.Load(overridefiles.FS)
	if err != nil {
		t.Fatal(err)
	}
	kinds, _, err := Objects(realLedger(t), set)
	if err != nil || len(kinds) == 0 {
		t.Fatalf("%d kinds, %v", len(kinds), err)
	}
	for _, k := range kinds {
		equal(t, nil, undescribed(k.TypeName, k.Spec))
	}
}

func undescribed(path string, field *Field) (paths []string) {
	if field.Elem != nil {
		return undescribed(path+".*", field.Elem)
	}
	for _, child := range field.Fields {
		if child.Releases != nil && !slices.ContainsFunc(child.Releases, described) {
			continue
		}
		if !child.Described {
			paths = append(paths, path+"."+child.Key)
		}
		paths = append(paths, undescribed(path+"."+child.Key, child)...)
	}
	return paths
}
