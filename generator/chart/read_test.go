package chart_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func write(t *testing.T, file, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func tree(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my [café] *")
	write(t, filepath.Join(dir, "README.md"), "")
	for name, text := range files {
		write(t, filepath.Join(dir, "packages", name), text)
	}
	return dir
}

func definition(name, kind, rest string) string {
	return fmt.Sprintf("kind: ApplicationDefinition\nmetadata: {name: %s}\nspec:\n  application:\n    kind: %s\n    plural: %s\n%s\n",
		name, kind, strings.ToLower(kind)+"s", rest)
}

func TestReadFindsEachDefinitionsChart(t *testing.T) {
	titled := func(title string) string { return `{"description":"` + title + `"}` }
	charts, err := chart.Read(tree(t, map[string]string{
		"system/a-rd/cozyrds/a.yaml": definition("named", "Named", "  release: {prefix: n-}") + "---\nkind: ConfigMap\nspec: []\n---\n" +
			definition("b", "Repeated", "    openAPISchema: '"+titled("Repeated")+"'"),
		"system/c-rd/cozyrds/c.yml":       definition("c", "Referred", "  release: {chartRef: {name: acme-default-third}}"),
		"system/d-rd/cozyrds/d.yaml":      definition("d", "VeryPlainCache", ""),
		"system/named/values.schema.json": "an operator's chart, which is not read",
		"apps/named/values.schema.json":   titled("Named"),
		"extra/other/values.schema.json":  titled("Repeated"),
		"apps/third/values.schema.json":   titled("Referred"),
		"apps/vpc/values.schema.json":     titled("VeryPlainCache"),
		"apps/nobodys/values.schema.json": "no kind, so not read",
	}))
	if err != nil || len(charts) != 4 {
		t.Fatalf("%d charts, %v", len(charts), err)
	}
	for _, c := range charts {
		if c.Root.Description != c.Kind {
			t.Errorf("%s got the chart of %s", c.Kind, c.Root.Description)
		}
	}
	if c := charts[0]; c.Plural != "nameds" || c.Singular != "named" || c.Prefix != "n-" {
		t.Errorf("names: %+v", c)
	}
}

func TestReadIgnoresHowFilesWereSaved(t *testing.T) {
	read := func(extension, schema string, save func(string) string) []chart.Chart {
		charts, err := chart.Read(tree(t, map[string]string{
			"system/a-rd/cozyrds/a" + extension: save(definition("a", "A", "")),
			"apps/a/values.schema.json":         save(schema),
		}))
		if err != nil {
			t.Fatal(err)
		}
		return charts
	}
	const schema = "{\n\"properties\": {\"x\": {\"type\": \"string\"}}\n}\n"
	plain := read(".yaml", schema, strings.Clone)
	windows := read(".yml", schema, func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") })
	if diff := cmp.Diff(plain, windows, cmpopts.IgnoreFields(chart.Chart{}, "File")); diff != "" {
		t.Error(diff)
	}
	if read(".yaml", "{}", strings.Clone)[0].Digest == plain[0].Digest {
		t.Error("another schema has the same digest")
	}
}

func TestReadReportsEveryProblem(t *testing.T) {
	_, err := chart.Read(tree(t, map[string]string{
		"system/x-rd/cozyrds/a.yaml": definition("a", "A", ""),
		"system/x-rd/cozyrds/b.yaml": definition("b", "A", ""),
		"system/x-rd/cozyrds/c.yaml": definition("c", "Orphan", ""),
		"system/x-rd/cozyrds/d.yaml": "kind: ApplicationDefinition\n\tspec:",
		"system/x-rd/cozyrds/e.yaml": definition("e", "../Up", ""),
		"system/x-rd/cozyrds/f.yaml": "",
		"apps/a/values.schema.json":  "{\n  \"type\": object\n}",
		"apps/b/values.schema.json":  "{}",
	}))
	for _, want := range []string{
		"values.schema.json:2:11: invalid JSON", "b.yaml:1: kind A is already defined at", "c.yaml:1: Orphan: the definition has no chart",
		"d.yaml:2: invalid YAML", `e.yaml: spec.application.kind: "../Up" must be`, "f.yaml: the file holds no ApplicationDefinition",
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in:\n%v", want, err)
		}
	}
	for dir, want := range map[string]string{tree(t, nil): "no ApplicationDefinition in", filepath.Join(t.TempDir(), "x"): "no such folder"} {
		if _, err := chart.Read(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReadCozystack(t *testing.T) {
	charts, err := chart.Read(testenv.Shared(t, "cozystack/v1.6.2"))
	if err != nil || len(charts) != 30 {
		t.Fatalf("%d charts, %v", len(charts), err)
	}
	kinds := map[string]chart.Chart{}
	for _, c := range charts {
		kinds[c.Kind] = c
	}
	disk := kinds["VMDisk"].Root.Properties
	for claim, holds := range map[string]bool{
		"the plural is the definition's": kinds["Kubernetes"].Plural == "kuberneteses",
		"the chart has another name":     filepath.Base(filepath.Dir(kinds["VirtualPrivateCloud"].File)) == "vpc",
		"a chart may have no fields":     kinds["Info"].Root.Type == spec.TypeObject && len(kinds["Info"].Root.Properties) == 0,
		"a marker stands out":            disk["source"].Properties["upload"].Reason == chart.ReasonBare,
		"a size is a quantity":           disk["storage"].Type == spec.TypeQuantity,
		"a class is immutable":           disk["storageClass"].Immutable,
	} {
		if !holds {
			t.Errorf("it is untrue that %s", claim)
		}
	}
}
