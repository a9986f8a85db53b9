package bump_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/bump"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/pipeline"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// generateAll runs the real generator on the working directory, with the Go tools of the checkout.
func generateAll() error {
	root, err := os.Getwd()
	if err != nil {
		return err
	}
	if err := os.Chdir(os.Getenv("CHECKOUT")); err != nil {
		return err
	}
	fold := pipeline.Fold{Dir: os.Getenv("COZYSTACK"), Release: os.Getenv("RELEASE")}
	result, err := pipeline.Build(context.Background(), pipeline.Options{Root: root, Folds: []pipeline.Fold{fold}})
	if err == nil {
		_, err = result.Write()
	}
	return err
}

// publishCharts makes these the whole of upstream's main.
func (w *world) publishCharts(charts []chart.Chart) {
	w.Helper()
	w.must(os.RemoveAll(filepath.Join(w.upstream, "packages")))
	for _, c := range charts {
		name := strings.ToLower(c.Kind)
		w.write(filepath.Join(w.upstream, "packages/apps", name, "values.schema.json"), string(c.Root.Schema()))
		w.write(filepath.Join(w.upstream, "packages/system", name+"-rd/cozyrds", name+".yaml"), fmt.Sprintf(
			"{kind: ApplicationDefinition, metadata: {name: %s}, spec: {application: {kind: %s, plural: %s, singular: %s}, release: {prefix: %q}}}",
			name, c.Kind, c.Plural, c.Singular, c.Prefix))
	}
	w.commit(w.upstream)
}

// The project's own ledger, overrides and examples meet a release that drops
// a kind and a field which they all use, and adds a kind and a field.
func TestALaterReleaseOpensItsPullRequest(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the whole generator")
	}
	recorded := testenv.Ledger(t)
	charts, err := recorded.Charts(recorded.Newest())
	if err != nil {
		t.Fatal(err)
	}
	// Any name that this test fixed could be the one that upstream drops next.
	hasSize := func(c chart.Chart) bool { return c.Root.Properties["size"] != nil }
	first := slices.IndexFunc(charts, hasSize)
	dropped := charts[first].Kind
	charts = slices.Delete(charts, first, first+1)
	changed := charts[slices.IndexFunc(charts, hasSize)]
	delete(changed.Root.Properties, "size")
	changed.Root.Properties["madeUpField"] = &chart.Node{Facts: chart.Facts{Type: spec.TypeBool}}
	wiki := chart.Chart{Kind: "MadeUpWiki", Plural: "madeupwikis", Singular: "madeupwiki", Prefix: "made-up-wiki-"}
	w := newWorld(t, small)
	w.must(wiki.SetSchema([]byte(`{"properties": {"license": {"type": "string", "format": "password"}}}`)))
	w.publishCharts(append(charts, wiki))
	tag := semver.Major(recorded.Newest()) + "00.0.0" // Later than any real one.
	w.git(w.upstream, "tag", tag)

	for _, folder := range []string{"schemas", "overrides", "examples/resources"} {
		w.must(os.RemoveAll(filepath.Join(w.project, folder)))
		w.must(os.CopyFS(filepath.Join(w.project, folder), os.DirFS(filepath.Join(testenv.Root(t), folder))))
	}
	w.commit(w.project)
	t.Setenv("CHECKOUT", testenv.Root(t))
	w.options.Preview, w.options.Generate = tag, "make generate-all"

	opened := w.expect(bump.Opened, 1)
	if opened.IsDraft {
		t.Error("the pull request is a draft")
	}
	w.contains(opened.Body, "- "+dropped+": kind removed", "- "+changed.Kind+" `size`: removed",
		"- MadeUpWiki: kind added", "- "+changed.Kind+" `madeUpField`: added",
		"MadeUpWiki: The new kind has no outputs, no rules or warnings about data, no example in `examples/resources/cozystack_madeupwiki`.")
	show := func(file string) string { return w.git(w.origin, "show", w.tip()+":"+file) }
	w.contains(show("internal/generated/kinds.go"), strings.ToLower(dropped)+".Kind", "madeupwiki.Kind")
	w.contains(show("internal/generated/"+strings.ToLower(changed.Kind)+"/resource_schema.go"), `"size":`, `"made_up_field":`)
	w.contains(show("internal/generated/madeupwiki/resource_schema.go"), `"license_wo":`)
	w.contains(show("schemas/_releases.yaml"), "- "+tag+"\n")
}

func TestATagWithTheFactsOfItsReconstructionIsNews(t *testing.T) {
	w := newWorld(t, small)
	w.must(fold(w.project, w.upstream, "v1.1"))
	w.commit(w.project)
	w.git(w.upstream, "tag", "v1.1.2")
	w.contains(w.expect(bump.Opened, 1).Body, "`v1.1.2` takes the place of the reconstruction `v1.1`", "## From `v1.1` to `v1.1.2`\n\nNo facts changed.")
	w.contains(w.git(w.origin, "show", w.tip()+":schemas/_releases.yaml"), "retired: [v1.1]")
}

func TestASecretThatATemplateNoLongerMakesIsADecision(t *testing.T) {
	secret := func(w *world, suffix string) {
		w.write(filepath.Join(w.upstream, "packages/apps/a/templates/secret.yaml"), "kind: Secret\nmetadata:\n  name: {{ .Release.Name }}"+suffix)
		small(w)
	}
	w := newWorld(t, func(w *world) { secret(w, "-auth") })
	w.write(filepath.Join(w.project, "overrides", "a.yaml"),
		`{kind: A, outputs: {password: {description: D, type: string, value: "cluster.secret(release + '-auth').password"}}}`)
	w.commit(w.project)
	secret(w, "-login")
	w.contains(w.expect(bump.Opened, 1).Body,
		"### Decide before you merge\n\n- [ ] A: No template makes the Secret `{name}-auth` any more, and an output reads it.", "See `password`.")
}

func TestAPreviewThatOnlyMarksASecretAsksForADecision(t *testing.T) {
	license := func(w *world, keywords string) {
		c := chart.Chart{Kind: "A", Plural: "as", Singular: "a", Prefix: "a-"}
		w.must(c.SetSchema([]byte(`{"properties": {"license": {"type": "string"` + keywords + `}}}`)))
		w.publishCharts([]chart.Chart{c})
	}
	w := newWorld(t, func(w *world) { license(w, "") })
	license(w, `, "format": "password"`)
	w.contains(w.expect(bump.Opened, 1).Body, "### Decide before you merge\n\n- [ ] A `license`: A preview marks it as a secret.")
}
