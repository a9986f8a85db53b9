package ledger_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
)

func foldCatalog(t *testing.T, l *ledger.Ledger, name string, charts ...chart.Chart) *ledger.Ledger {
	t.Helper()
	if err := l.FoldCatalog(name, charts); err != nil {
		t.Fatal(err)
	}
	return reload(t, l)
}

func TestACatalogHasFilesOfItsOwn(t *testing.T) {
	upstream := branches(t).Files()
	l := foldCatalog(t, branches(t), "acme", app("B", text), app("C", text))
	l = foldCatalog(t, l, "other", app("D", text))
	l = foldCatalog(t, l, "acme", app("B", none))
	own := l.Files()
	for name, text := range upstream {
		if diff := cmp.Diff(string(text), string(own[name])); diff != "" {
			t.Errorf("%s changed:\n%s", name, diff)
		}
		delete(own, name)
	}
	if diff := cmp.Diff([]string{"_catalog.acme.yaml", "_catalog.other.yaml", "b.yaml", "c.yaml", "d.yaml"}, slices.Sorted(maps.Keys(own))); diff != "" {
		t.Error(diff)
	}
	if charts, err := l.Charts("acme"); err != nil || len(charts) != 1 || l.Kind("B").Root.Fields[0].Key != "x" || l.Kind("C").Catalog != "acme" {
		t.Errorf("the catalog has %v, %v, or lost what it had", charts, err)
	}

	after := fold(t, l, "v3.0.0", app("A", none)).Files()
	for name, text := range own {
		if !cmp.Equal(text, after[name]) {
			t.Errorf("a release changed %s", name)
		}
	}
}

func TestAPreviewThatWasACatalogBecomesOne(t *testing.T) {
	l := foldCatalog(t, fold(t, branches(t), "acme", app("B", text)), "acme", app("B", none))
	want := foldCatalog(t, foldCatalog(t, branches(t), "acme", app("B", text)), "acme", app("B", none))
	if diff := cmp.Diff(want.Files(), l.Files()); diff != "" {
		t.Error(diff)
	}
}

func TestCatalogsAndReleasesKeepToTheirOwn(t *testing.T) {
	l := foldCatalog(t, branches(t), "acme", app("B", text))
	before := l.Files()
	namesake := app("C", text)
	namesake.Plural = "as"
	for _, test := range []struct {
		err  error
		want string
	}{
		{l.FoldCatalog("acme", []chart.Chart{app("A", text)}), "belongs to Cozystack"},
		{l.FoldCatalog("acme", []chart.Chart{namesake}), "kind or plural is that of A"},
		{l.FoldCatalog("other", []chart.Chart{app("B", text)}), "belongs to the catalog acme"},
		{l.Fold("v3.0.0", []chart.Chart{app("B", text)}), "delete b.yaml and its line in _catalog.acme.yaml"},
		{l.Fold("acme", nil), "acme is a catalog"},
		{l.FoldCatalog("left", nil), "left is a preview"},
		{l.FoldCatalog("v1.0.0", nil), "no version"},
		{l.FoldCatalog("a/b", nil), `catalog name "a/b"`},
	} {
		if !strings.Contains(fmt.Sprint(test.err), test.want) {
			t.Errorf("got %v, want %q", test.err, test.want)
		}
	}
	if diff := cmp.Diff(before, l.Files()); diff != "" {
		t.Error(diff)
	}
}
