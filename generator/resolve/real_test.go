package resolve

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
	overridefiles "github.com/terraformprovidercozystack/terraform-provider-cozystack/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/schemas"
)

// describedReleases are those whose every field has been described. Others are
// exempt, so that a bump passes with no edit.
var describedReleases = []string{"v1.5.4", "v1.6.2", "pr-3797", "v1.7"}

func described(release string) bool { return slices.Contains(describedReleases, release) }

func realLedger(t *testing.T) *ledger.Ledger {
	t.Helper()
	l, err := ledger.Load(schemas.FS)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestEveryAttributeHasADescriptionOfOurs(t *testing.T) {
	set, err := overrides.Load(overridefiles.FS)
	if err != nil {
		t.Fatal(err)
	}
	kinds, _, err := Kinds(realLedger(t), set)
	if err != nil {
		t.Fatal(err)
	}
	checked := 0
	var visit func(path string, field *Field)
	visit = func(path string, field *Field) {
		if field.Elem != nil {
			visit(path+".*", field.Elem)
		}
		for _, child := range field.Fields {
			if child.Releases != nil && !slices.ContainsFunc(child.Releases, described) {
				continue
			}
			if checked++; !child.Described {
				t.Errorf("%s.%s has no description", path, child.Key)
			}
			visit(path+"."+child.Key, child)
		}
	}
	for _, k := range kinds {
		if !slices.ContainsFunc(k.Releases, func(r kind.Release) bool { return described(r.Name) }) {
			continue
		}
		if !k.Described {
			t.Errorf("%s has no description", k.Name)
		}
		visit(k.Name, k.Spec)
	}
	if checked == 0 {
		t.Error("the ledger has none of the described releases")
	}
	t.Logf("%d attributes", checked)
}

func TestThirdPartySchemasNeedNoOverrides(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(testenv.Shared(t, "third-party"), "*", "values.schema.json"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no schemas: %v", err)
	}
	for _, file := range files {
		c := chartOf(t, "Widget", "{}")
		if c.Schema, err = os.ReadFile(file); err != nil {
			t.Fatal(err)
		}
		l := &ledger.Ledger{}
		fold(t, l, "v1.0.0", c)
		kinds, _, err := Kinds(l, &overrides.Set{})
		if err != nil {
			t.Errorf("%s: %v", file, err)
			continue
		}
		if got, want := len(kinds[0].Spec.Fields), len(l.Kind("Widget").Root.Fields); got != want {
			t.Errorf("%s: %d attributes for %d fields", file, got, want)
		}
	}
}

func TestTheExamplesInTheReferenceResolve(t *testing.T) {
	reference, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "maintainers", "overrides.md"))
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```yaml\\s+((?:kind|fields):.*?)```").FindAllStringSubmatch(string(reference), -1)
	if len(examples) != 2 {
		t.Fatalf("found %d examples, want a kind's file and _common.yaml", len(examples))
	}
	if _, _, err := resolveWith(t, realLedger(t), map[string]string{
		"postgres.yaml":   examples[0][1],
		"_common.yaml":    examples[1][1],
		"kubernetes.yaml": "kind: Kubernetes\nrules: [{use: sizing, each: nodeGroups.*}]",
	}); err != nil {
		t.Error(err)
	}
}
