package pipeline

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/emit"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

var widget = map[string]string{"Widget": withProperties(`"size": {"type": "integer"}`)}

func TestCommittedCodeIsCurrent(t *testing.T) {
	changes, err := build(t, testenv.Root(t)).Compare()
	if err != nil || len(changes.Written)+len(changes.Removed) > 0 {
		t.Errorf("run make generate: %+v, %v", changes, err)
	}
}

func TestNewFieldsAndKindsNeedNoEdit(t *testing.T) {
	root := project(t)
	generate(t, root, catalog(t, "v1.0.0", widget))
	generate(t, root, catalog(t, "v1.1.0", map[string]string{
		"Widget": withProperties(`"size": {"type": "integer"}, "maxTTL": {"type": "string"}`),
		"Gadget": withProperties(`"on": {"type": "boolean"}`),
	}))
	for name, want := range map[string]string{
		"widget/resource_schema.go":    `"max_ttl": schema.StringAttribute`,
		"widget/data_source_schema.go": `"max_ttl": schema.StringAttribute`,
		"widget/model.go":              `codec.Expand(out, "maxTTL", `,
		"gadget/resource_schema.go":    `"on": schema.BoolAttribute`,
		"kinds.go":                     "gadget.Kind",
	} {
		if text := readFile(t, filepath.Join(root, "internal/generated", name)); !strings.Contains(text, want) {
			t.Errorf("%s lacks %s", name, want)
		}
	}
}

func TestWriteTouchesOnlyWhatDiffers(t *testing.T) {
	root := project(t)
	generate(t, root, catalog(t, "v1.0.0", widget))
	writeFile(t, root, "internal/generated/own_test.go", "package generated")
	writeFile(t, root, "schemas/embed.go", "package schemas")
	before := snapshot(t, root)

	writeFile(t, root, "internal/generated/stale/kind.go", emit.Header)
	if diff := cmp.Diff(Changes{Removed: []string{"internal/generated/stale/kind.go"}}, generate(t, root)); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(before, snapshot(t, root)); diff != "" {
		t.Error(diff)
	}

	writeFile(t, root, "internal/generated/kinds.go", "broken")
	if diff := cmp.Diff(Changes{Written: []string{"internal/generated/kinds.go"}}, generate(t, root)); diff != "" {
		t.Error(diff)
	}
}

func TestFailedWriteLeavesTheTree(t *testing.T) {
	root := project(t)
	writeFile(t, root, "schemas/widget.yaml.new/obstacle", "")
	before := snapshot(t, root)
	if _, err := build(t, root, catalog(t, "v1.0.0", widget)).Write(); err == nil || !strings.Contains(err.Error(), "schemas/widget.yaml") {
		t.Errorf("got %v, want an error that names the file", err)
	}
	if diff := cmp.Diff(before, snapshot(t, root)); diff != "" {
		t.Error(diff)
	}
}

func TestBadInputIsReportedAtOnce(t *testing.T) {
	root := project(t)
	generate(t, root, catalog(t, "v1.0.0", map[string]string{"Widget": widget["Widget"], "Gadget": widget["Widget"]}))
	writeFile(t, root, "overrides/gadget.yaml", "kind: Gadget\nfields: [\n")
	writeFile(t, root, "overrides/widget.yaml", "kind: Widget\nfields:\n  sise: A typo.\n")
	before := snapshot(t, root)

	tests := map[string]struct{ schema, want string }{
		"broken JSON":        {"{\n  \"type\": }", `values\.schema\.json:2`},
		"two keys, one name": {withProperties(`"hostPath": {"type": "string"}, "host_path": {"type": "string"}`), `hostPath.*host_path|host_path.*hostPath`},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			fold := catalog(t, "v2.0.0", map[string]string{"Widget": test.schema})
			_, err := Build(t.Context(), Options{Root: root, Folds: []Fold{fold}})
			for _, want := range []string{test.want, `overrides/gadget\.yaml:\d+.*broken YAML`, `overrides/widget\.yaml:3.*sise`} {
				if err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
					t.Errorf("no error matches %s:\n%v", want, err)
				}
			}
			if diff := cmp.Diff(before, snapshot(t, root)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestEmptyLedgerIsRefused(t *testing.T) {
	if _, err := Build(t.Context(), Options{Root: project(t)}); err == nil || !strings.Contains(err.Error(), "the ledger is empty") {
		t.Errorf("got %v", err)
	}
}

func TestAFieldExistsOnlyBecauseItWasFoldedIn(t *testing.T) {
	// Only Kubernetes is taken from each tree, which keeps the test quick.
	fold := func(release string) Fold {
		schema := testenv.Shared(t, "cozystack/"+release+"/packages/apps/kubernetes/values.schema.json")
		return catalog(t, release, map[string]string{"Kubernetes": readFile(t, schema)})
	}
	root := project(t)
	before := build(t, root, fold("v1.6.2"), fold("pr-3797-base"))
	for _, name := range slices.Sorted(maps.Keys(before.Files)) {
		if regexp.MustCompile(`image_factory_ca|imageFactoryCA`).Match(before.Files[name]) {
			t.Errorf("%s has the field before it was folded in", name)
		}
	}
	after := build(t, root, fold("v1.6.2"), fold("pr-3797"))
	for name, presence := range map[string]string{"resource_schema.go": "Optional", "data_source_schema.go": "Computed"} {
		want := regexp.MustCompile(`(?s)"talos": schema.SingleNestedAttribute\{[^}]*"image_factory_ca": schema.StringAttribute\{\s*` + presence + `: +true,\s*Markdown`)
		if !want.Match(after.Files["internal/generated/kubernetes/"+name]) {
			t.Errorf("%s has no %s talos.image_factory_ca", name, presence)
		}
	}
}

func TestMissingOverridesAreAnError(t *testing.T) {
	root := project(t)
	if err := os.RemoveAll(filepath.Join(root, "overrides")); err != nil {
		t.Fatal(err)
	}
	// Going on would quietly make secrets plain.
	if _, err := Build(t.Context(), Options{Root: root, Folds: []Fold{catalog(t, "v1.0.0", widget)}}); err == nil || !strings.Contains(err.Error(), "overrides") {
		t.Errorf("got %v", err)
	}
}
