package ledger_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func read(t *testing.T, release string) []chart.Chart {
	t.Helper()
	charts, err := chart.Read(testenv.Shared(t, "cozystack/"+release))
	if err != nil {
		t.Fatal(err)
	}
	return charts
}

// essence removes from a schema what neither validation nor defaulting reads.
func essence(t *testing.T, text []byte) spec.Value {
	t.Helper()
	var strip func(spec.Value)
	strip = func(value spec.Value) {
		schema, _ := value.(spec.Object)
		for _, keyword := range []string{"title", "description", "x-cozystack-options", "x-cozystack-name", "x-cozystack-no-enable-switch", "x-kubernetes-map-type"} {
			delete(schema, keyword)
		}
		required, _ := schema["required"].(spec.List)
		slices.SortFunc(required, func(a, b spec.Value) int { return strings.Compare(a.(string), b.(string)) })
		validations, _ := schema["x-kubernetes-validations"].(spec.List)
		// The server evaluates no CEL of an application, so the ledger keeps only immutability.
		validations = slices.DeleteFunc(validations, func(validation spec.Value) bool {
			delete(validation.(spec.Object), "message")
			return validation.(spec.Object)["rule"] != "self == oldSelf"
		})
		if delete(schema, "x-kubernetes-validations"); len(validations) > 0 {
			schema["x-kubernetes-validations"] = validations
		}
		properties, _ := schema["properties"].(spec.Object)
		for _, property := range properties {
			strip(property)
		}
		if schema != nil {
			strip(schema["items"])
			strip(schema["additionalProperties"])
		}
	}
	document, err := spec.Decode(text)
	if err != nil {
		t.Fatal(err)
	}
	strip(document)
	return document
}

func TestChartsAreTheOriginalsWithoutProse(t *testing.T) {
	t.Run("commits", func(t *testing.T) { wantOriginals(t, "pr-3797-base", "v1.6.2", "pr-3797", "v1.5.4") })
	t.Run("reconstruction", func(t *testing.T) { wantOriginals(t, "v1.6.2", "pr-3797", "v1.7", "v1.5.4") })
}

// wantOriginals folds releases in that order, and compares what the ledger gives back.
func wantOriginals(t *testing.T, releases ...string) {
	l := &ledger.Ledger{}
	originals := map[string][]chart.Chart{}
	for _, release := range releases {
		originals[release] = read(t, release)
		if err := l.Fold(release, originals[release]); err != nil {
			t.Fatal(err)
		}
	}
	l = reload(t, l)
	for release, want := range originals {
		got, err := l.Charts(release)
		if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(chart.Chart{}, "Schema", "Root", "File")); err != nil || diff != "" {
			t.Fatalf("%s: %v\n%s", release, err, diff)
		}
		for i := range want {
			if diff := cmp.Diff(essence(t, want[i].Schema), essence(t, got[i].Schema)); diff != "" {
				t.Errorf("%s %s (-original +rebuilt):\n%s", release, want[i].Kind, diff)
			}
		}
	}
}

func TestNewFieldIsOneLine(t *testing.T) {
	l := fold(t, &ledger.Ledger{}, "main", read(t, "pr-3797-base")...)
	before := l.Files()
	var changed []string
	for name, text := range fold(t, l, "main", read(t, "pr-3797")...).Files() {
		for line := range strings.Lines(string(text)) {
			if !strings.Contains(string(before[name]), line) && !strings.Contains(line, "digest:") {
				changed = append(changed, line)
			}
		}
	}
	if len(changed) != 1 || !strings.Contains(changed[0], "path: talos.imageFactoryCA,") {
		t.Errorf("changed lines: %q", changed)
	}
}

func TestThirdPartyChartsSurviveTheFiles(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "third-party"), "*", "values.schema.json"))
	if len(files) == 0 {
		t.Fatal("no schemas")
	}
	for _, file := range files {
		c := app("A", "")
		var err error
		if c.Schema, err = os.ReadFile(file); err != nil {
			t.Fatal(err)
		}
		charts, err := fold(t, &ledger.Ledger{}, "main", c).Charts("main")
		if err == nil {
			_, err = chart.Compile(charts[0].Schema)
		}
		if err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
}
