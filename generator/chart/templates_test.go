package chart_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
)

func TestReadFindsGuardsWhereHelmWouldRunThem(t *testing.T) {
	dir := tree(t, map[string]string{
		"system/x-rd/cozyrds/x.yaml":      definition("a", "A", "") + "---\n" + definition("b", "B", "") + "---\n" + definition("c", "C", ""),
		"apps/a/values.schema.json":       "{}",
		"apps/a/templates/deep/main.yaml": "\uFEFF\r\n{{ required \"m\" .Values.x }}{{ include \"check\" . }}\r\n",
		"apps/a/templates/.main.yaml.swp": "{{ not a template",
		"apps/a/charts/packed.tgz":        "",
		"library/lib/templates/_lib.tpl":  `{{ define "check" }}{{ fail "m" }}{{ end }}{{ define "idle" }}{{ required "m" . }}{{ end }}`,
		"system/a/templates/inner.yaml":   `{{ required "m" .Values.y }}`,
		"apps/b/values.schema.json":       "{}",
		"apps/b/templates/main.yaml":      "kind: ConfigMap",
		"apps/c/values.schema.json":       "{}",
	})
	if err := os.Symlink("../../../library/lib", filepath.Join(dir, "packages/apps/a/charts/lib")); err != nil {
		t.Skip(err)
	}
	charts, err := chart.Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	var places []string
	for _, g := range charts[0].Guards {
		places = append(places, fmt.Sprintf("%s:%d", g.Template, g.Line))
	}
	want := []string{"packages/apps/a/charts/lib/templates/_lib.tpl:1", "packages/apps/a/templates/deep/main.yaml:2", "packages/system/a/templates/inner.yaml:1"}
	if diff := cmp.Diff(want, places); diff != "" {
		t.Error(diff)
	}
	if b, c := charts[1].Guards, charts[2].Guards; b == nil || len(b) > 0 || c != nil {
		t.Errorf("templates without guards give %#v, and no templates %#v", b, c)
	}

	broken := filepath.Join(dir, "packages/apps/b/templates/main.yaml")
	write(t, broken, "\n{{ if }}")
	if _, err := chart.Read(dir); !strings.Contains(fmt.Sprint(err), broken+":2: invalid template") {
		t.Errorf("got %v", err)
	}
}

func TestReadCatalogTakesDefinitionsFromThePlatformChart(t *testing.T) {
	dir := tree(t, map[string]string{
		"core/platform/templates/kinds.yaml":   "\uFEFF" + strings.ReplaceAll(definition("a", "A", "")+"---\n"+definition("b", "B", ""), "\n", "\r\n"),
		"core/platform/templates/sources.yaml": "{{- range .Values.charts }}\n# for an ApplicationDefinition\nkind: HelmChart\n{{- end }}",
		"core/platform/templates/empty.yaml":   "",
		"system/c-rd/cozyrds/c.yaml":           definition("c", "C", ""),
		"apps/a/values.schema.json":            "{}",
		"apps/b/values.schema.json":            "{}",
		"apps/c/values.schema.json":            "{}",
	})
	if charts, err := chart.ReadCatalog(dir); err != nil || len(charts) != 3 {
		t.Errorf("%d charts, %v", len(charts), err)
	}
	write(t, filepath.Join(dir, "packages/core/platform/templates/more.yaml"), "{{ if .Values.on }}\n"+definition("d", "D", "")+"{{ end }}")
	if _, err := chart.ReadCatalog(dir); !strings.Contains(fmt.Sprint(err), "more.yaml: the definitions must be plain YAML") {
		t.Errorf("got %v", err)
	}
}

func TestDeprecationIsAMarkAndNotAMention(t *testing.T) {
	for keywords, want := range map[string]bool{
		`"deprecated": true`:                                    true,
		`"description": "DEPRECATED The old way."`:              true,
		`"description": "Deprecated: see y."`:                   true,
		`"description": "A range. **DEPRECATED**, use y."`:      true,
		`"description": "A flag. Deprecated since v3."`:         true,
		`"description": "(deprecated) A flag."`:                 true,
		`"allOf": [{"deprecated": true}, {}]`:                   true,
		`"anyOf": [{"deprecated": true}, {}]`:                   false,
		`"description": "Deprecated names are rewritten."`:      false,
		`"description": "Replaces the DEPRECATED y."`:           false,
		`"description": "Deprecated: no.", "deprecated": false`: false,
	} {
		root, err := chart.Parse([]byte(`{"properties": {"x": {"type": "string", ` + keywords + `}}}`))
		if err != nil || root.Properties["x"].Deprecated != want {
			t.Errorf("%s: want %t, got error %v", keywords, want, err)
		}
	}
}
