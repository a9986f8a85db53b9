package resolve

import (
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
)

// branching has a preview of v1, two of v2, and a v3 that was made after them.
func branching() []release {
	field := func(keys ...string) string { return strings.Join(keys, ": "+text+", ") + ": " + text }
	return []release{
		{"v1.0.0", field("kept")},
		{"v2.0.0", field("kept", "added", "also", "dropped")},
		{"hotfix", field("kept")},
		{"next", field("kept", "added", "also", "ofNext")},
		{"main", field("kept", "added", "also", "dropped", "ofMain")},
		{"v3.0.0", field("kept", "added", "also", "dropped", "late")},
	}
}

func TestRulesFollowTheBranches(t *testing.T) {
	for keys, want := range map[string]string{
		"since: next":                   "v3.0.0 next",
		"since: v2.0.0":                 "v2.0.0 v3.0.0 next main",
		"since: v3.0.0":                 "v3.0.0",
		"until: v1.0.0":                 "v1.0.0",
		"until: v2.0.0":                 "v1.0.0 v2.0.0 hotfix",
		"until: main":                   "v1.0.0 v2.0.0 hotfix main",
		"since: v2.0.0, until: next":    "v2.0.0 next",
		"since: v2.0.0, except: [next]": "v2.0.0 main",
	} {
		k, _ := widget(t, `rules: [{id: a, require: "true", message: M, `+keys+"}]", "", branching()...)
		if got := strings.Join(k.Rules[0].Releases, " "); got != want {
			t.Errorf("%s: got %s, want %s", keys, got, want)
		}
	}
}

func TestOnlyWhatABaseHasIsGoneInAPreview(t *testing.T) {
	k, _ := widget(t, "", "", branching()...)
	equal(t, map[string]string{
		"added":   "Since `v2.0.0`.",
		"also":    "Since `v2.0.0`.",
		"late":    "Since `v3.0.0`.",
		"dropped": "Only in `v2.0.0`, `v3.0.0`, preview `main`. It is gone in preview `next`.",
		"of_next": "Only in preview `next`.",
		"of_main": "Only in preview `main`.",
	}, byPath(k.Spec, func(f *Field) string { return f.Description }))
}

func TestARetiredPreviewLosesNoAttributeAndNeedsNoEdit(t *testing.T) {
	l := ledgerOf(t, branching()...)
	// An immutable attribute is also computed, and a state may hold its value.
	fold(t, l, "next", chartOf(t, "Widget", "{properties: {added: "+text+", also: "+text+`, ofNext: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}}}`))
	files := map[string]string{"widget.yaml": `kind: Widget
fields: {ofNext: Ours.}
rules:
  - {id: early, require: has(spec.ofNext), message: M, since: next}
  - {id: others, require: "true", message: M, until: next, except: [next]}`}
	before, _, err := resolveWith(t, l, files)
	if err != nil || l.Retire("next") != nil {
		t.Fatal(err)
	}
	after, _, err := resolveWith(t, l, files)
	if err != nil {
		t.Fatal(err)
	}
	shape := func(f *Field) [2]int { return [2]int{int(f.Type), int(f.Presence)} }
	equal(t, byPath(before[0].Spec, shape), byPath(after[0].Spec, shape))
	equal(t, map[string]string{"of_next": "No known release has it any more."}, byPath(after[0].Spec, func(f *Field) string { return f.Deprecation }))
	equal(t, []string{"v3.0.0"}, after[0].Rules[0].Releases)
	equal(t, before[0].Rules[1], after[0].Rules[1])
}

func TestACatalogSaysNothingOfOtherKinds(t *testing.T) {
	gadget := []chart.Chart{chartOf(t, "Gadget", "{type: object}")}
	for want, add := range map[string]func(*ledger.Ledger) error{
		"A Cozystack application of the kind `Gadget`. It comes from the catalog `acme`.": func(l *ledger.Ledger) error { return l.FoldCatalog("acme", gadget) },
		"Only in preview `acme`. A Cozystack application of the kind `Gadget`.":           func(l *ledger.Ledger) error { return l.Fold("acme", gadget) },
	} {
		l := ledgerOf(t, branching()...)
		before, _, _ := resolveWith(t, l, nil)
		if err := add(l); err != nil {
			t.Fatal(err)
		}
		after, _, err := resolveWith(t, l, nil)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, before[0], after[1])
		equal(t, [2]string{want, ""}, [2]string{after[0].Description, after[0].Deprecation})
	}
}

func TestDeprecationsAreSaidInOurWords(t *testing.T) {
	const (
		marked = "{type: string, deprecated: true}"
		block  = "block: {deprecated: true, properties: {inner: " + marked + "}}, "
		words  = "Deprecated: it still works, but a later release may drop it."
	)
	k, _ := widget(t, "fields: {block: {replacedBy: Use a plan}}", "",
		release{"v1.0.0", block + "pardoned: " + marked + ", soon: " + text + ", removed: " + marked},
		release{"v2.0.0", block + "pardoned: " + text + ", soon: " + text},
		release{"next", block + "pardoned: " + text + ", soon: " + marked},
	)
	equal(t, map[string]string{
		"block": words + " Use a plan.", "block.inner": words, "soon": "It is deprecated in preview `next`.",
		"removed": "Upstream has removed it. Only in `v1.0.0`.",
	}, byPath(k.Spec, func(f *Field) string { return f.Description }))
	equal(t, map[string]string{"block": words + " Use a plan."}, byPath(k.Spec, func(f *Field) string { return f.WarnOnSet }))
	equal(t, map[string]bool{"removed": true}, byPath(k.Spec, func(f *Field) bool { return f.Deprecation != "" }))
}

func TestANewDeprecationNamesItsRelease(t *testing.T) {
	const marked = "size: {type: string, deprecated: true}"
	k, _ := widget(t, "", "", release{"v1.0.0", "size: " + text}, release{"v2.0.0", marked}, release{"v3.0.0", marked})
	equal(t, "Deprecated in v2.0.0: it still works, but a later release may drop it.", k.Spec.Fields[0].WarnOnSet)
}

func TestAClaimOfNoGuardIsNoted(t *testing.T) {
	l, c := &ledger.Ledger{}, chartOf(t, "Widget", "{type: object}")
	c.Guards = []guard.Guard{{Template: "t", Digest: "aaaaaaaaaa", Wording: "cccccccccc"}}
	fold(t, l, "v1.0.0", c)
	_, notes, err := resolveWith(t, l, map[string]string{
		"widget.yaml": `{kind: Widget, rules: [{id: a, require: "true", message: M, guards: [aaaaaaaaaa, bbbbbbbbbb]}]}`,
	})
	if err != nil {
		t.Fatal(err)
	}
	equalLines(t, "overrides/widget.yaml:1: a: no release has the guard bbbbbbbbbb", notes)
}
