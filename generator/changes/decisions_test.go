package changes_test

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/changes"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
)

func overridesOf(t *testing.T, text string) *overrides.Set {
	t.Helper()
	set, err := overrides.Load(fstest.MapFS{"a.yaml": {Data: []byte(text)}})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestAnOutputWhoseObjectIsGone(t *testing.T) {
	// Objects are written as kind/name, with a ! after one that the definition lists.
	with := func(objects string) changes.Release {
		c := app(t, "A", "")
		c.Prefix, c.Guards = "a-", []guard.Guard{}
		for object := range strings.FieldsSeq(objects) {
			kind, name, _ := strings.Cut(object, "/")
			name, listed := strings.CutSuffix(name, "!")
			c.Dependents = append(c.Dependents, chart.Dependent{Kind: kind, Name: name, Listed: listed})
		}
		return release(c)
	}
	const auth = "cluster.secret(release + '-auth').password"
	for _, test := range []struct {
		value, old, now string
		gone            bool
	}{
		{auth, "Secret/a-{name}-auth", "", true},
		{auth, "Secret/a-{name}-auth", "Secret/a-{name}-login Service/a-{name}-auth", true},
		{auth, "Secret/a-{name}-auth Secret/a-{name}-auth!", "Secret/a-{name}-auth!", true},
		{auth, "Secret/a-{name}-auth Secret/a-{name}-auth!", "Secret/a-{name}-auth", true},
		{auth, "Secret/a-{name}-auth", "Secret/*-auth", false},
		{auth, "Secret/a-{name}-auth Secret/a-{name}-tls Service/a-{name}-auth", "Secret/a-{name}-auth", false},
		{"cluster.service(spec.replicas > 1 ? release + '-primary' : release).spec.?clusterIP", "Service/a-{name} Service/a-{name}-primary", "Service/a-{name}", true},
		{"spec.users.map(key, cluster.secret(release + '-' + kebabCase(key) + '-login'))", "Secret/a-{name}-*-login", "", true},
		{"cluster.optionalObject('v1', 'secrets', 'kubeconfig-' + ns)", "Secret/kubeconfig-{namespace}", "", true},
		{"cluster.object('v1', 'configmaps', release)", "Secret/a-{name}", "", false},
		{"cluster.secret(spec.secretName)", "Secret/a-{name}", "", false},
	} {
		set := overridesOf(t, fmt.Sprintf("{kind: A, outputs: {o: {description: D, type: string, value: %q}}}", test.value))
		report := changes.Compare(with(test.old), with(test.now), set)
		want := map[bool][]string{true: {"output-source-gone A o"}}[test.gone]
		if diff := cmp.Diff(want, tasks(report)); diff != "" || (report.Breaking() > 0) != test.gone {
			t.Errorf("%+v: %d breaking (-want +got):\n%s", test, report.Breaking(), diff)
		}
	}
}

func TestAReportStartsWithAFewDecisions(t *testing.T) {
	const immutable = `,"x-kubernetes-validations":[{"rule":"self == oldSelf"}]`
	var secrets string
	for i := range 12 {
		secrets += fmt.Sprintf(`,"n%02dPassword":{"type":"string"}`, i)
	}
	old := release(app(t, "A", `"properties":{"class":{"type":"string"},"zone":{"type":"string"}}`), app(t, "B", ""))
	now := release(app(t, "A", `"properties":{"class":{"type":"string"`+immutable+`},"zone":{"type":"string"`+immutable+`}`+secrets+`}`))
	report := changes.Compare(old, now, overridesOf(t, "{kind: A, fields: {zone: {replace: false, reason: R}}}"))

	want := []string{"now-replaces A class", "kind-gone B", "looks-secret A n00Password"}
	if diff := cmp.Diff(want, tasks(report)[:3]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	summary := report.Summary()
	if strings.Count(summary, "- [ ]") != 10 || !strings.Contains(summary, "The first 4 of **Needs a person**") {
		t.Errorf("want ten decisions, and a count of the rest:\n%s", summary)
	}
	if boxes := strings.Count(report.Markdown(), "- [ ]"); boxes != len(report.Tasks) {
		t.Errorf("the report shows %d of %d tasks", boxes, len(report.Tasks))
	}
}

func TestWhatANewKindLacks(t *testing.T) {
	examples := changes.WithExamples(fstest.MapFS{"resources/cozystack_own_name/resource.tf": {}})
	const output = "outputs: {o: {description: D, type: string, value: name}}"
	for text, want := range map[string]string{
		"":                              "The new kind has no outputs, no rules or warnings about data, no example in `examples/resources/cozystack_a`.",
		"typeName: own_name, " + output: "The new kind has no rules or warnings about data.",
		"typeName: own_name, fields: {users.*: {warnOnRemove: Gone.}}, " + output: "",
	} {
		got := ""
		for _, task := range changes.Compare(release(), release(app(t, "A", "")), overridesOf(t, "{kind: A, description: D, "+text+"}"), examples).Tasks {
			got += task.Advice
		}
		if got != want {
			t.Errorf("with %q: got %q, want %q", text, got, want)
		}
	}
}

func TestAGuardOfALibraryLinksToTheLibrary(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"packages/system/a-rd/cozyrds/a.yaml":       {Data: []byte("{kind: ApplicationDefinition, spec: {application: {kind: A, plural: as}}}")},
		"packages/apps/a/values.schema.json":        {Data: []byte("{}")},
		"packages/apps/a/templates/a.yaml":          {Data: []byte(`{{ include "check" . }}`)},
		"packages/apps/a/charts/lib":                {Data: []byte("../../../library/lib"), Mode: fs.ModeSymlink},
		"packages/library/lib/templates/_a (1).tpl": {Data: []byte("{{ define \"check\" }}\n{{ fail \"no\" }}{{ end }}")},
	})
	if err != nil {
		t.Skip(err) // Windows may refuse the link.
	}
	now, err := changes.ReadTree("r", dir)
	if err != nil {
		t.Fatal(err)
	}
	now.Browse = "https://git.invalid/blob/r"
	want := "](https://git.invalid/blob/r/packages/library/lib/templates/_a%20%281%29.tpl#L2)"
	if got := changes.Compare(release(), now, nil).Markdown(); !strings.Contains(got, want) {
		t.Errorf("no %s in:\n%s", want, got)
	}
}
