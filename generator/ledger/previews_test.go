package ledger_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
)

// branches has two final releases, a preview of the first and two of the second.
func branches(t *testing.T) *ledger.Ledger {
	t.Helper()
	l := &ledger.Ledger{}
	for step := range slices.Chunk([]string{"v1.0.0", none, "v2.0.0", block, "left", block, "hotfix", text, "right", block}, 2) {
		l = fold(t, l, step[0], app("A", step[1]))
	}
	return l
}

func TestPreviewsBranchOffTheLineOfReleases(t *testing.T) {
	// A release that is made later is no base, however much it resembles a preview.
	l := fold(t, branches(t), "v3.0.0", app("A", block))
	got := map[string]string{}
	for _, ancestor := range l.Releases() {
		for _, release := range l.Releases() {
			if l.Descends(release.Name, ancestor.Name) {
				got[ancestor.Name] += " " + release.Name
			}
		}
	}
	want := map[string]string{
		"v1.0.0": " v1.0.0 v2.0.0 v3.0.0 left hotfix right", "v2.0.0": " v2.0.0 v3.0.0 left right", "v3.0.0": " v3.0.0",
		"left": " left", "hotfix": " hotfix", "right": " right",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if base := fold(t, l, "left", app("A", block)).Base("left"); base != "v3.0.0" {
		t.Errorf("folded in again, it descends from %s, and not from the newest that it resembles", base)
	}
}

func TestAPreviewWithNothingInCommonHasNoBase(t *testing.T) {
	l := fold(t, fold(t, &ledger.Ledger{}, "early", app("A", none)), "other", app("B", none))
	if l = fold(t, l, "v1.0.0", app("A", text)); l.Base("early") != "v1.0.0" || l.Base("other") != "" || l.Descends("other", "v1.0.0") {
		t.Errorf("the bases are %q and %q", l.Base("early"), l.Base("other"))
	}
}

func TestALedgerOfFormatOneGetsItsBases(t *testing.T) {
	l := branches(t)
	old := l.Files()
	for name, text := range old {
		text = regexp.MustCompile(`bases:\n(  .*\n)+`).ReplaceAll(text, nil)
		old[name] = []byte(strings.Replace(string(text), "format: 2", "format: 1", 1))
	}
	loaded, err := ledger.Load(folder(old))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(l.Files(), loaded.Files()); diff != "" || cmp.Equal(old["_releases.yaml"], l.Files()["_releases.yaml"]) {
		t.Error(diff)
	}
}

func TestRetiringAPreviewKeepsWhatOnlyItHad(t *testing.T) {
	const fixed = `"properties":{"x":{"type":"string","x-kubernetes-validations":[{"rule":"self == oldSelf"}]}}`
	l := fold(t, fold(t, &ledger.Ledger{}, "v1.0.0", app("A", none)), "next", app("A", fixed), app("B", text))
	before := l.Files()
	for range 2 {
		if err := l.Retire("next"); err != nil {
			t.Fatal(err)
		}
		l = reload(t, l)
	}
	if diff := cmp.Diff([]string{"{path: x, type: string, immutable: true, retired: true}"}, fieldLines(l)); diff != "" {
		t.Error(diff)
	}
	if b := l.Kind("B"); l.Has("next") || !l.Retired("next") || len(b.Sources) > 0 || b.Root.Fields[0].Key != "x" {
		t.Errorf("the releases are %v, and B is %+v", l.Releases(), b)
	}
	for name, want := range map[string]string{"v1.0.0": "only a preview can be retired", "nxt": `no release "nxt"`} {
		if err := l.Retire(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if diff := cmp.Diff(before, fold(t, l, "next", app("A", fixed), app("B", text)).Files()); diff != "" {
		t.Errorf("folding it in again does not bring it back:\n%s", diff)
	}
}
