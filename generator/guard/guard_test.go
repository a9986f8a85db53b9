package guard_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
)

func find(t *testing.T, templates ...guard.Template) []guard.Guard {
	t.Helper()
	guards, err := guard.Find(templates)
	if err != nil {
		t.Fatal(err)
	}
	return guards
}

func digests(t *testing.T, text string) []string {
	t.Helper()
	var all []string
	for _, g := range find(t, guard.Template{Name: "a.yaml", Text: text}) {
		all = append(all, g.Digest)
	}
	return all
}

func TestFindGivesEachCallItsPlace(t *testing.T) {
	guards := find(t,
		guard.Template{Name: "a.yaml", Text: `# fail and required are words here.
{{/* {{ fail "in a comment" }} */}}{{ "fail" }}{{ .Values.required }}
size: {{ required "m" .Values.size | quote }}
name: {{ .Values.name | required "m" }}
{{ range .Values.users }}{{ if .root }}{{ break }}{{ else }}
{{ printf "%s" . | fail }}{{ end }}{{ end }}
again: {{ required "other words" .Values.size }}
{{ include "used" . }}{{ template "own" }}`},
		guard.Template{Name: "_own.tpl", Text: `{{ define "own" }}{{ or .a (fail "m") }}{{ end }}`},
		guard.Template{Name: "lib/_lib.tpl", Library: true, Text: `{{ define "used" }}{{ include "deeper" . }}{{ end }}
{{ define "deeper" }}{{ fail "m" }}{{ include "used" . }}{{ end }}
{{ define "unused" }}{{ required "m" .x }}{{ end }}
{{ define "own" }}{{ required "m" .y }}{{ end }}`},
	)
	var places []string
	for _, g := range guards {
		places = append(places, fmt.Sprintf("%s:%d", g.Template, g.Line))
		if !guard.IsDigest(g.Digest) || !guard.IsDigest(g.Wording) {
			t.Errorf("%+v holds more than digests", g)
		}
	}
	slices.Sort(places)
	if diff := cmp.Diff([]string{"_own.tpl:1", "a.yaml:3", "a.yaml:4", "a.yaml:6", "lib/_lib.tpl:2"}, places); diff != "" {
		t.Error(diff)
	}
}

func TestDigestCoversWhenAGuardFiresAndNothingElse(t *testing.T) {
	const template = `{{ define "most" }}5{{ end }}
{{ $limit := 3 }}{{ $seen := dict }}{{ $other := 1 }}
{{ if .Values.large }}{{ $limit = include "most" . }}{{ end }}
{{ $_ := set $seen "admin" true }}
{{ range $name, $user := .Values.users }}{{ with $user.quota }}
  {{ if not .checked }}text{{ else if or (gt .size $limit) (hasKey $seen $name) }}{{ fail "Too large." }}{{ end }}
{{ end }}{{ end }}`
	for _, test := range []struct {
		old, new string
		counts   bool
	}{
		{"Too large.", "Other words.", false},
		{`fail "Too large."`, `"Too large." | fail`, false},
		{"$limit", "$renamed", false},
		{`"most"`, `"renamed"`, false},
		{"{{ ", "\n{{-   ", false},
		{"text", "{{/* why */}}other: {{ .text }}", false},
		{"$other := 1", "$other := 2", false},
		{".Values.users", "$.Values.users", false},
		{"$user.quota", ".quota", false},
		{"gt .size $limit", "$limit | gt .size", false},
		{"gt .size", "ge .size", true},
		{"not .checked", ".checked", true},
		{"$limit := 3", "$limit := 4", true},
		{".Values.large", ".Values.huge", true},
		{"}}5{{", "}}6{{", true},
		{`"admin"`, `"root"`, true},
		{"$seen $name", "$seen $user", true},
		{".Values.users", ".Values.groups", true},
		{"$user.quota", "$user.share", true},
		{`fail "Too large."`, `required "Too large." .size`, true},
	} {
		before, after := digests(t, template), digests(t, strings.ReplaceAll(template, test.old, test.new))
		if len(before) != 1 || len(after) != 1 || (before[0] != after[0]) != test.counts {
			t.Errorf("%q for %q: digests %v and %v, want a change: %t", test.new, test.old, before, after, test.counts)
		}
	}
}

func TestGuardsThatDiffer(t *testing.T) {
	const helper = `{{ define "check" }}{{ fail "m" }}{{ end }}`
	for _, pair := range [][2]string{
		{`{{ required "m" .a }}`, `{{ required "m" .b }}`},
		{`{{ or .a (fail "m") }}`, `{{ or .b (fail "m") }}`},
		{`{{ if .a }}{{ fail "m" }}{{ end }}`, `{{ if .a }}{{ else }}{{ fail "m" }}{{ end }}`},
		{helper, helper + `{{ include "check" . }}`},
	} {
		if slices.Equal(digests(t, pair[0]), digests(t, pair[1])) {
			t.Errorf("%s and %s have one digest", pair[0], pair[1])
		}
	}
}

// Ledgers and overrides hold digests, so the way to compute them must not drift.
func TestDigestIsStable(t *testing.T) {
	got := digests(t, `{{ define "n" }}1{{ end }}{{ range $k, $v := .Values.a }}{{ if eq $v (include "n" .) "x" }}{{ required "m" $k }}{{ end }}{{ end }}`)
	if want := []string{"59b8b3004d"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBrokenTemplatesAreNamed(t *testing.T) {
	_, err := guard.Find([]guard.Template{{Name: "a.yaml", Text: "\n{{ end }}"}, {Name: "b.yaml", Text: "{{ $x }}"}})
	want := "a.yaml:2: invalid template: unexpected {{end}}\nb.yaml:1: invalid template: undefined variable \"$x\""
	if fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
