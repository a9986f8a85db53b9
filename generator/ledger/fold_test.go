package ledger_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
)

// app is a chart whose root has the given keywords.
func app(kind, keywords string) chart.Chart {
	name := strings.ToLower(kind)
	return chart.Chart{Kind: kind, Plural: name + "s", Singular: name, Schema: []byte("{" + keywords + "}")}
}

func folder(files map[string][]byte) fstest.MapFS {
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: text}
	}
	return folder
}

// reload checks that the files hold all that the ledger knows.
func reload(t testing.TB, l *ledger.Ledger) *ledger.Ledger {
	t.Helper()
	loaded, err := ledger.Load(folder(l.Files()))
	if err != nil {
		t.Fatalf("%v\n%s", err, l.Files())
	}
	if !reflect.DeepEqual(l, loaded) {
		t.Fatalf("the files lose something (-folded +loaded):\n%s", cmp.Diff(l, loaded, cmp.AllowUnexported(ledger.Ledger{})))
	}
	return loaded
}

func fold(t testing.TB, l *ledger.Ledger, release string, charts ...chart.Chart) *ledger.Ledger {
	t.Helper()
	if err := l.Fold(release, charts); err != nil {
		t.Fatal(err)
	}
	return reload(t, l)
}

func fieldLines(l *ledger.Ledger) []string {
	_, fields, _ := strings.Cut(string(l.Files()["a.yaml"]), "fields:\n")
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(fields, "  - ", "")), "\n")[1:]
}

const (
	none     = `"properties":{}`
	text     = `"properties":{"x":{"type":"string"}}`
	needed   = text + `,"required":["x"]`
	texts    = `"properties":{"x":{"type":"array","items":{"type":"string"}}}`
	flags    = `"properties":{"x":{"type":"array","items":{"type":"boolean"}}}`
	numeric  = `"properties":{"x":{"type":["string","integer"]}}`
	block    = `"properties":{"x":{` + needed + `}}`
	fallback = `"properties":{"x":{"type":"string","default":"a"}},"required":["x"]`
)

func TestFold(t *testing.T) {
	for _, test := range []struct {
		name string
		// folds alternate a release and its schema.
		folds, want []string
	}{
		{"unchanged", []string{"v1.0.0", text, "v2.0.0", text}, []string{"{path: x, type: string}"}},
		{"added", []string{"v1.0.0", none, "v2.0.0", text, "main", text}, []string{"{path: x, type: string, in: v2.0.0..}"}},
		{"gone and back", []string{"v1.0.0", text, "v2.0.0", none, "main", text}, []string{"{path: x, type: string, in: ..v1.0.0 main..}"}},
		{"refolded away", []string{"main", needed, "main", none}, []string{"{path: x, type: string, retired: true}"}},
		{"always required", []string{"v1.0.0", needed, "v2.0.0", needed}, []string{"{path: x, type: string, required: true, always: true}"}},
		{"once optional", []string{"main", text, "main", needed}, []string{"{path: x, type: string, required: true}"}},
		{"once with a default", []string{"main", fallback, "main", needed}, []string{"{path: x, type: string, required: true}"}},
		{"added to a known parent", []string{"main", none, "main", needed}, []string{"{path: x, type: string, required: true}"}},
		{"older release lacks it", []string{"v2.0.0", needed, "v1.0.0", none}, []string{"{path: x, type: string, required: true, in: v2.0.0..}"}},
		{"added with its parent", []string{"v1.0.0", none, "v2.0.0", block}, []string{
			"{path: x, type: object, in: v2.0.0..}", "{path: x.x, type: string, required: true, always: true}",
		}},
		{"same attribute", []string{"v1.0.0", text, "v2.0.0", numeric}, []string{
			"{path: x, type: string, in: ..v1.0.0}", "{path: x, type: int-or-string, in: v2.0.0..}",
		}},
		{"first shape stays first", []string{"v2.0.0", texts, "v1.0.0", text}, []string{
			"{path: x, type: list, in: v2.0.0..}", "{path: x.*, type: string}", "{path: x~2, type: string, in: ..v1.0.0}",
		}},
		{"retyped elements", []string{"main", texts, "main", flags}, []string{
			"{path: x, type: list, retired: true}", "{path: x.*, type: string, retired: true}", "{path: x~2, type: list}", "{path: x~2.*, type: bool}",
		}},
		{"shape comes back", []string{"main", text, "main", texts, "main", text}, []string{
			"{path: x, type: string}", "{path: x~2, type: list, retired: true}", "{path: x~2.*, type: string, retired: true}",
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			l := &ledger.Ledger{}
			for step := range slices.Chunk(test.folds, 2) {
				once := fold(t, l, step[0], app("A", step[1])).Files()
				l = fold(t, l, step[0], app("A", step[1]))
				if diff := cmp.Diff(once, l.Files()); diff != "" {
					t.Errorf("folding %s again changed the files:\n%s", step[0], diff)
				}
			}
			if diff := cmp.Diff(test.want, fieldLines(l)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestReleasesAreOrdered(t *testing.T) {
	l := &ledger.Ledger{}
	for _, name := range []string{"pr-9", "v1.10.0", "next", "v2.0.0-rc.1", "1.9.0", "pr-9", "v1.2.0"} {
		l = fold(t, l, name, app("A", none))
	}
	want := []ledger.Release{{"v1.2.0", false}, {"1.9.0", false}, {"v1.10.0", false}, {"pr-9", true}, {"next", true}, {"v2.0.0-rc.1", true}}
	if diff := cmp.Diff(want, l.Releases()); diff != "" || l.Newest() != "v1.10.0" {
		t.Errorf("newest %s:\n%s", l.Newest(), diff)
	}
}

func TestCatalogLeavesOtherKindsAlone(t *testing.T) {
	l := fold(t, fold(t, &ledger.Ledger{}, "v1.0.0", app("A", none)), "v2.0.0", app("A", needed))
	before := string(l.Files()["a.yaml"])
	l = fold(t, l, "acme", app("B", text))
	l = fold(t, l, "acme", app("C", text))
	if after := string(l.Files()["a.yaml"]); after != before {
		t.Errorf("a.yaml became\n%s", after)
	}
	if b := l.Kind("B"); len(b.Sources) != 0 || b.Latest.Plural != "bs" || b.Root.Fields[0].Key != "x" {
		t.Errorf("the retired kind is %+v", b)
	}
}

func TestDescriptionsAreKeptOnRequest(t *testing.T) {
	charts := []chart.Chart{app("A", `"properties":{"x":{"type":"string","description":"Prose.\n# more"}}`)}
	for want, options := range map[string][]ledger.Option{"": nil, "Prose.\n# more": {ledger.WithDescriptions()}} {
		l := &ledger.Ledger{}
		if err := l.Fold("acme", charts, options...); err != nil {
			t.Fatal(err)
		}
		if got := reload(t, l).Kind("A").Root.Fields[0].Latest().Description; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFoldRefusesAndChangesNothing(t *testing.T) {
	l := fold(t, &ledger.Ledger{}, "v1.0.0", app("Abc", text))
	before := l.Files()
	for want, err := range map[string]error{
		`release name "a..b"`:  l.Fold("a..b", nil),
		`release name "$(id)"`: l.Fold("$(id)", nil),
		"only in letter case":  l.Fold("v1.0.0", []chart.Chart{app("ABC", text)}),
		"given twice":          l.Fold("v1.0.0", []chart.Chart{app("B", text), app("B", text)}),
		"invalid JSON":         l.Fold("v2.0.0", []chart.Chart{app("B", ",")}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if diff := cmp.Diff(before, l.Files()); diff != "" {
		t.Error(diff)
	}
}
