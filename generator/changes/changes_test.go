package changes_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/changes"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func app(t *testing.T, kind, keywords string) chart.Chart {
	t.Helper()
	c := chart.Chart{Kind: kind, Plural: strings.ToLower(kind) + "s"}
	if err := c.SetSchema([]byte("{" + keywords + "}")); err != nil {
		t.Fatal(err)
	}
	return c
}

func release(charts ...chart.Chart) changes.Release {
	return changes.Release{Name: "r", Charts: charts}
}

// found lists a report's changes, with a ! after those that break users.
func found(report changes.Report) string {
	var all []string
	for _, c := range report.Changes {
		all = append(all, strings.TrimSpace(c.Rule+" "+c.Path)+map[bool]string{true: "!"}[c.Breaking])
	}
	return strings.Join(all, ", ")
}

func tasks(report changes.Report) []string {
	var all []string
	for _, task := range report.Tasks {
		all = append(all, strings.Join(strings.Fields(fmt.Sprintln(task.Rule, task.Kind, task.Path, strings.Join(task.Candidates, ", "))), " "))
	}
	return all
}

func x(keywords string) string { return `"properties":{"x":{` + keywords + `}}` }

func TestFieldRules(t *testing.T) {
	const text, required = `"type":"string"`, `,"required":["x"]`
	for _, test := range []struct{ old, new, forth, back string }{
		{x(text), x(text + `,"description":"Prose."`), "", ""},
		{x(`"enum":[1,2],"default":1`), x(`"enum":[2,1],"default":1.0`), "", ""},
		{``, x(x(text) + required), "added x, added x.x", "removed x!"},
		{``, x(text) + required, "added x, now-required x!", "removed x!"},
		{x(text), x(text) + required, "now-required x!", "no-longer-required x"},
		{x(text+`,"default":""`) + required, x(text) + required, "now-required x!, default-changed x!", "no-longer-required x, default-changed x!"},
		{x(text + `,"default":""`), x(text+`,"default":""`) + required, "now-required x", "no-longer-required x"},
		{x(text), x(`"items":{` + text + `}`), "retyped x!", "retyped x!"},
		{x(text), x(`"type":["string","integer"]`), "retyped x", "retyped x"},
		{x(text), x(`"type":["string","integer"],"pattern":` + spec.Encode(chart.QuantityPattern)), "retyped x!", "retyped x"},
		{x(`"items":{"enum":["a","b"]}`), x(`"items":{"enum":["a"]}`), "enum-narrowed x.*!", "enum-widened x.*"},
		{x(text), x(`"enum":["a"]`), "enum-narrowed x!", "enum-widened x"},
		{x(`"enum":["a"]`), x(`"enum":["b"]`), "enum-widened x, enum-narrowed x!", "enum-widened x, enum-narrowed x!"},
		{x(`"type":"number","minimum":1`), x(`"type":"number","exclusiveMinimum":1`), "bounds-tightened x!", "bounds-loosened x"},
		{x(text + `,"maxLength":10`), x(text + `,"maxLength":9`), "bounds-tightened x!", "bounds-loosened x"},
		{x(text), x(text + `,"description":"DEPRECATED."`), "now-deprecated x", "no-longer-deprecated x"},
		{x(text), x(text + `,"format":"password"`), "now-secret x!", ""},
		{x(text), x(text + `,"writeOnly":true`), "now-secret x!", ""},
		{x(text), x(text + `,"pattern":"a"`), "pattern-changed x!", "pattern-changed x"},
		{x(text), x(text + `,"x-kubernetes-validations":[{"rule":"self == oldSelf"}]`), "now-immutable x!", "no-longer-immutable x"},
	} {
		old, now := release(app(t, "A", test.old)), release(app(t, "A", test.new))
		if forth, back := found(changes.Compare(old, now, nil)), found(changes.Compare(now, old, nil)); forth != test.forth || back != test.back {
			t.Errorf("%s to %s:\ngot  %q and back %q\nwant %q and back %q", test.old, test.new, forth, back, test.forth, test.back)
		}
	}
}

// A bump relies on an empty report meaning that no fact changed.
func TestEveryFactHasARule(t *testing.T) {
	for fact := range reflect.TypeFor[chart.Facts]().Fields() {
		old, now := app(t, "A", x(`"type":"string","minLength":2`)), app(t, "A", x(`"type":"string","minLength":2`))
		for _, c := range []chart.Chart{old, now} {
			facts := &c.Root.Properties["x"].Facts
			facts.Minimum, facts.Maximum, facts.Reason = "2", "2", chart.ReasonMixed
		}
		switch value := reflect.ValueOf(&now.Root.Properties["x"].Facts).Elem().FieldByName(fact.Name); value.Kind() {
		case reflect.Bool:
			value.SetBool(true)
		case reflect.String:
			value.SetString("1")
		case reflect.Slice:
			value.Set(reflect.ValueOf([]string{"1"}))
		default:
			value.SetUint(uint64(spec.TypeIntOrString))
		}
		if got := found(changes.Compare(release(old), release(now), nil)); (got == "") != (fact.Name == "Description") {
			t.Errorf("a change of %s gives %q", fact.Name, got)
		}
	}
}

func TestKindRules(t *testing.T) {
	a, b := app(t, "A", ""), app(t, "B", "")
	renamed, moved := a, a
	renamed.Kind = "C"
	moved.Plural, moved.Singular, moved.Prefix = "aes", "a", "a-"
	for want, now := range map[string]chart.Chart{
		"kind-removed!, kind-added": b,
		"kind-changed!":             renamed,
		"plural-changed!, singular-changed, prefix-changed!": moved,
	} {
		if got := found(changes.Compare(release(a), release(now), nil)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOverridesSettleTasks(t *testing.T) {
	old := release(app(t, "A", `"properties":{"diskSize":{"type":"string"},"gone":{"type":"boolean"}}`))
	now := release(app(t, "A", `"properties":{"size":{"type":"string"},"apiToken":{"type":"string"},"upload":{"type":"object"},
		"hidden":{"properties":{"password":{"type":"string"}}}}`), app(t, "B", ""))
	want := []string{
		"looks-secret A apiToken", "looks-secret A hidden.password", "looks-moved A diskSize A size", "kind-incomplete B", "untyped A upload",
		"needs-description A apiToken", "needs-description A hidden", "needs-description A hidden.password",
		"needs-description A size", "needs-description A upload", "needs-description B",
	}
	if diff := cmp.Diff(want, tasks(changes.Compare(old, now, nil))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}

	set, err := overrides.Load(fstest.MapFS{
		"_common.yaml": {Data: []byte("fields: {size: How large.}")},
		"b.yaml":       {Data: []byte("{kind: B, description: A bee., rules: [{id: r, require: 'true', message: M}], outputs: {o: {description: d, type: string, value: name}}}")},
		"a.yaml": {Data: []byte(`{kind: A, fields: {diskSize: {replacedBy: size}, hidden: {omit: true, reason: r},
  apiToken: {description: d, sensitive: false, reason: r}, upload: {description: d, marker: true, reason: r}}}`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	if left := tasks(changes.Compare(old, now, set)); !slices.Equal(left, []string{"borrowed-description A size"}) {
		t.Errorf("left: %q", left)
	}
}

func TestMarkdownKeepsSchemaTextAsText(t *testing.T) {
	old := app(t, "A", `"properties":{"n":{"type":"integer","default":1}}`)
	now := app(t, "A", "\"properties\":{\"n\":{\"type\":\"integer\"},\"`@all\\n# <b>\":{\"type\":\"string\",\"default\":\"``\u202e\"}}")
	want := strings.ReplaceAll(`## From 'r' to 'r'

Changes: 2. Breaking: 1. For a person: 1.

### Breaks users

- A 'n': default changed from '1' to none

### Needs a person

- [ ] A '' "'@all\n# <b>" '': Write a 'description'.

### Compatible

- A '' "'@all\n# <b>" '': added, ''' string, default "'' " '''
`, "'", "`")
	if diff := cmp.Diff(want, changes.Compare(release(old), release(now), nil).Markdown()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCozystack(t *testing.T) {
	read := func(name string) changes.Release {
		charts, err := chart.Read(testenv.Shared(t, "cozystack/"+name))
		if err != nil {
			t.Fatal(err)
		}
		return release(charts...)
	}
	middle := read("pr-3797")
	if got := found(changes.Compare(read("pr-3797-base"), middle, nil)); got != "added talos.imageFactoryCA" {
		t.Errorf("got %q", got)
	}
	want := []string{
		"looks-moved FoundationDB cluster.version FoundationDB version",
		"looks-moved Kubernetes nodeGroups KubernetesNodes",
		"looks-moved Kubernetes nodeHealthCheck KubernetesNodes",
	}
	t.Run("reconstruction", func(t *testing.T) {
		charts, err := chart.Read(testenv.Shared(t, "cozystack/v1.7"))
		if err != nil {
			t.Fatal(err)
		}
		got := slices.DeleteFunc(tasks(changes.Compare(middle, release(charts...), nil)), func(task string) bool {
			return !strings.HasPrefix(task, "looks-moved")
		})
		if diff := cmp.Diff(want, got[:min(len(want), len(got))]); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	})
}
