package changes_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/changes"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
)

// guarded is a release with a guard for each word: its template, digest and wording, a character each.
func guarded(t *testing.T, words string) changes.Release {
	t.Helper()
	c := app(t, "A", "")
	c.Guards = []guard.Guard{}
	for _, word := range strings.Fields(words) {
		c.Guards = append(c.Guards, guard.Guard{Template: word[:1], Digest: strings.Repeat(word[1:2], 10), Wording: word[2:]})
	}
	return release(c)
}

func TestGuardsAreMatchedAndHeldAgainstClaims(t *testing.T) {
	set, err := overrides.Load(fstest.MapFS{
		"_common.yaml": {Data: []byte(`ruleSets: {shared: {rules: [{id: in-set, require: "true", message: M, guards: [4444444444]}]}}`)},
		"a.yaml": {Data: []byte(`kind: A
rules:
  - {id: own, require: "true", message: M, guards: [0000000000, 1111111111]}
  - {id: ended, require: "true", message: M, guards: [2222222222], until: v1.0.0}
  - {id: excepted, require: "true", message: M, guards: [3333333333], except: [r]}
  - {use: shared, guards: [5555555555]}`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ old, new, changes, tasks string }{
		{"t0x t9y", "t9z t0x", "", ""},
		{"", "t9x", "guard-added t []", "guard-unclaimed"},
		{"", "t5x", "guard-added t [shared]", ""},
		{"t0x", "u0x", "guard-moved u [own]", ""},
		{"t8x", "t9x", "guard-changed t []", "guard-unclaimed"},
		{"t0x", "t9x", "guard-changed t [own]", "guard-to-review"},
		{"t0x", "t1x", "guard-changed t [own]", ""},
		{"t0x u4x", "u9x", "guard-removed t [own] guard-changed u [in-set]", "guard-to-review rule-without-guard"},
		{"t0x t1y", "t1y", "guard-removed t [own]", ""},
		{"t2x t3y t9z", "", "guard-removed t [ended] guard-removed t [excepted] guard-removed t []", ""},
	} {
		report := changes.Compare(guarded(t, test.old), guarded(t, test.new), set)
		var found, asked []string
		for _, c := range report.Changes {
			found = append(found, fmt.Sprintf("%s %s [%s]", c.Rule, c.Template, c.ClaimedBy))
		}
		for _, task := range report.Tasks {
			asked = append(asked, task.Rule)
		}
		if strings.Join(found, " ") != test.changes || strings.Join(asked, " ") != test.tasks {
			t.Errorf("%q to %q: got %q and %q, want %q and %q", test.old, test.new, found, asked, test.changes, test.tasks)
		}
	}
}

func TestATreeWithoutTemplatesSaysNothingOfGuards(t *testing.T) {
	bare := changes.Release{Name: "bare", Charts: []chart.Chart{app(t, "A", "")}}
	for _, report := range []changes.Report{changes.Compare(guarded(t, "t0x"), bare, nil), changes.Compare(bare, guarded(t, "t0x"), nil)} {
		if len(report.Changes) > 0 || !strings.Contains(report.Markdown(), "`bare` came without templates") {
			t.Error(report.Markdown())
		}
	}
	if text := changes.Compare(guarded(t, ""), guarded(t, "t0x"), nil).Markdown(); !strings.Contains(text, "- A `t`: guard added, `0000000000`. No rule claims it.") {
		t.Error(text)
	}
}

func TestOrdinaryKindsAreComparedWhereBothSidesCouldHaveThem(t *testing.T) {
	object := func(kind, group, keywords string) chart.Chart {
		c := app(t, kind, keywords)
		c.API = chart.API{Group: group, Aggregated: group == "served.io"}
		return c
	}
	set, err := overrides.Load(fstest.MapFS{"objects/a.yaml": {Data: []byte("kind: A.crd.io")}})
	if err != nil {
		t.Fatal(err)
	}
	const text = `"type":"string"`
	old := release(app(t, "A", ""), object("A", "crd.io", x(text)), object("Hidden", "crd.io", x(text)), object("S", "served.io", ""))
	if got := found(changes.Compare(old, release(app(t, "A", "")), set)); got != "" {
		t.Errorf("a tree without CRDs gives %s", got)
	}
	report := changes.Compare(old, release(app(t, "A", ""), object("A", "crd.io", ""), object("Hidden", "crd.io", ""), object("New", "crd.io", x(text))), set)
	if got, want := found(report), "removed x!, removed x, kind-added"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if diff := cmp.Diff([]string{"not-offered New.crd.io"}, tasks(report)); diff != "" {
		t.Error(diff)
	}
}

func TestARuleThatExceptsAReconstructionNeedsNoGuardInItsTag(t *testing.T) {
	set := overridesOf(t, `{kind: A, rules: [{id: lifted, require: "true", message: M, guards: [0000000000], except: [v1.7]}]}`)
	for name, want := range map[string]int{"v1.6.6": 1, "v1.7.3": 0, "v1.8.0": 0} {
		now := guarded(t, "")
		now.Name = name
		if got := changes.Compare(guarded(t, "t0x"), now, set).Tasks; len(got) != want {
			t.Errorf("%s: got %+v, want %d tasks", name, got, want)
		}
	}
}
