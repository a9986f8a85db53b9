package ledger_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
)

// guarded is a chart with templates, and a guard for each digit.
func guarded(digits string) chart.Chart {
	c := app("A", none)
	c.Guards = []guard.Guard{}
	for line, digit := range strings.Split(digits, "") {
		c.Guards = append(c.Guards, guard.Guard{Template: "a: b.yaml", Digest: strings.Repeat(digit, 10), Wording: "1e00000000", Line: line + 1})
	}
	return c
}

func TestGuardsAreKeptByRelease(t *testing.T) {
	l := fold(t, &ledger.Ledger{}, "v1.0.0", guarded("01"))
	l = fold(t, l, "v2.0.0", app("A", none))
	l = fold(t, l, "v3.0.0", guarded("12"))
	l = fold(t, l, "main", guarded("1"))
	_, got, _ := strings.Cut(string(l.Files()["a.yaml"]), "guards:\n")
	want := `  - {template: "a: b.yaml", digest: "0000000000", wording: "1e00000000", in: ..v1.0.0}
  - {template: "a: b.yaml", digest: "1111111111", wording: "1e00000000"}
  - {template: "a: b.yaml", digest: "2222222222", wording: "1e00000000", in: v3.0.0}
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	before := l.Files()
	if l = fold(t, l, "v3.0.0", app("A", none)); !cmp.Equal(before, l.Files()) {
		t.Errorf("a tree without templates changed the guards:\n%s", l.Files()["a.yaml"])
	}
	l = fold(t, l, "main", guarded(""))
	for release, want := range map[string][]guard.Guard{"v2.0.0": nil, "main": {}} {
		if charts, err := l.Charts(release); err != nil || !cmp.Equal(want, charts[0].Guards) {
			t.Errorf("%s has %#v, %v; want %#v", release, charts[0].Guards, err, want)
		}
	}
}
