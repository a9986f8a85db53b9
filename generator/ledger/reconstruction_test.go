package ledger_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
)

func TestTheRealTagTakesThePlaceOfAReconstruction(t *testing.T) {
	l := fold(t, fold(t, &ledger.Ledger{}, "v1.6.2", app("A", none)), "v1.7", app("A", text), app("Guessed", text))
	if l = fold(t, fold(t, l, "v1.6.6", app("A", none)), "v1.8.0", app("A", none)); !l.Has("v1.7") || l.Current("v1.7") != "v1.7" {
		t.Fatal("a release of another line took the reconstruction's place")
	}

	l = reload(t, fold(t, fold(t, l, "v1.7.3", app("A", text)), "v1.7.4", app("A", text)))
	want := []ledger.Release{{Name: "v1.6.2"}, {Name: "v1.6.6"}, {Name: "v1.7.3"}, {Name: "v1.7.4"}, {Name: "v1.8.0"}}
	if diff := cmp.Diff(want, l.Releases()); diff != "" || l.Current("v1.7") != "v1.7.3" {
		t.Errorf("v1.7 is now %s, and the releases differ by:\n%s", l.Current("v1.7"), diff)
	}
	if charts, err := l.Charts("v1.7"); err != nil || len(charts) != 1 || charts[0].Root.Properties["x"] == nil {
		t.Errorf("the old name gives %v, %v; want the real release's one kind", charts, err)
	}
	if guessed := l.Kind("Guessed"); guessed == nil || len(guessed.Sources) > 0 {
		t.Errorf("a kind that only the reconstruction had must stay, retired: %+v", guessed)
	}
	if err := l.Fold("v1.7", []chart.Chart{app("A", text)}); err == nil || !strings.Contains(err.Error(), "already has the real v1.7.3") {
		t.Errorf("folding the reconstruction in again gives %v", err)
	}
}

func TestTheMarkOfASecretIsNeverLost(t *testing.T) {
	for schema, want := range map[string]bool{
		`"type":"string","format":"password"`:                               true,
		`"type":"string","writeOnly":true`:                                  true,
		`"anyOf":[{"type":"string","format":"password"},{"type":"string"}]`: true,
		`"type":"string","format":"uri","writeOnly":false`:                  false,
	} {
		l := fold(t, &ledger.Ledger{}, "main", app("A", `"properties":{"x":{`+schema+`}}`))
		l = reload(t, fold(t, reload(t, l), "main", app("A", text)))
		if got := l.Kind("A").Root.Fields[0].Secret; got != want {
			t.Errorf("%s: the field is a secret: %t, want %t", schema, got, want)
		}
	}
}

func TestFormat2IsWrittenBackAsTheSameLedger(t *testing.T) {
	l := fold(t, fold(t, &ledger.Ledger{}, "v1.0.0", app("A", texts)), "main", app("A", block))
	old := l.Files()
	for name, text := range old {
		old[name] = bytes.Replace(text, []byte("format: 3"), []byte("format: 2"), 1)
	}
	loaded, err := ledger.Load(folder(old))
	if err != nil || cmp.Equal(old, l.Files()) {
		t.Fatalf("the files of format 2 are %q: %v", old, err)
	}
	if diff := cmp.Diff(l.Files(), loaded.Files()); diff != "" {
		t.Error(diff)
	}
}

func TestAPreviewsMarkOfASecretIsItsOwnWhereAFinalReleaseHasTheField(t *testing.T) {
	marked := app("A", `"properties":{"x":{"type":"string","format":"password"}}`)
	l := reload(t, fold(t, fold(t, &ledger.Ledger{}, "v1.0.0", app("A", text)), "main", marked))
	for release, want := range map[string]bool{"v1.0.0": false, "main": true} {
		if charts, err := l.Charts(release); err != nil || charts[0].Root.Properties["x"].Secret != want {
			t.Errorf("%s: want the mark: %t, and got %v, %v", release, want, charts, err)
		}
	}
	if l = reload(t, fold(t, l, "main", app("A", text))); strings.Contains(string(l.Files()["a.yaml"]), "secret") {
		t.Error("the mark outlasts the preview that had it")
	}
}
