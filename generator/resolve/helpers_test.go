package resolve

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// release is a name and the properties of the kind Widget, as YAML.
type release struct{ name, properties string }

func chartOf(t *testing.T, kind, schema string) chart.Chart {
	t.Helper()
	text, err := yaml.YAMLToJSON([]byte(schema))
	if err != nil {
		t.Fatal(err)
	}
	lower := strings.ToLower(kind)
	return chart.Chart{Kind: kind, Plural: lower + "s", Singular: lower, Prefix: lower + "-", Schema: json.RawMessage(text)}
}

func fold(t *testing.T, l *ledger.Ledger, name string, charts ...chart.Chart) {
	t.Helper()
	if err := l.Fold(name, charts, ledger.WithDescriptions()); err != nil {
		t.Fatal(err)
	}
}

func ledgerOf(t *testing.T, releases ...release) *ledger.Ledger {
	t.Helper()
	l := &ledger.Ledger{}
	for _, r := range releases {
		fold(t, l, r.name, chartOf(t, "Widget", "{type: object, properties: {"+r.properties+"}}"))
	}
	return l
}

func resolveWith(t *testing.T, l *ledger.Ledger, files map[string]string) ([]*Kind, problem.List, error) {
	t.Helper()
	folder := fstest.MapFS{}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	set, err := overrides.Load(folder)
	if err != nil {
		t.Fatal(err)
	}
	return Kinds(l, set)
}

// widget resolves the kind with the rest of its own file, and _common.yaml.
func widget(t *testing.T, own, common string, releases ...release) (*Kind, problem.List) {
	t.Helper()
	kinds, notes, err := resolveWith(t, ledgerOf(t, releases...), map[string]string{"widget.yaml": "kind: Widget\n" + own, "_common.yaml": common})
	if err != nil {
		t.Fatal(err)
	}
	return kinds[0], notes
}

// byPath returns what get says of each attribute, by dotted name, unless it is the zero value.
func byPath[T comparable](root *Field, get func(*Field) T) map[string]T {
	found := map[string]T{}
	var visit func(path spec.Path, field *Field)
	visit = func(path spec.Path, field *Field) {
		if field.Elem != nil {
			visit(path.Child(spec.Wildcard), field.Elem)
		}
		for _, child := range field.Fields {
			if value := get(child); value != *new(T) {
				found[strings.Join(path.Child(child.Name), ".")] = value
			}
			visit(path.Child(child.Name), child)
		}
	}
	visit(nil, root)
	return found
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func equalLines(t *testing.T, want string, got error) {
	t.Helper()
	if got == nil {
		t.Fatalf("got nothing, want:\n%s", want)
	}
	equal(t, strings.Split(want, "\n"), strings.Split(got.Error(), "\n"))
}
