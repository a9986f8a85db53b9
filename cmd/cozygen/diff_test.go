package main

import (
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/changes"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func TestDiffOfTwoReleasesAsJSON(t *testing.T) {
	var stdout strings.Builder
	err := runDiff(t.Context(), []string{"--root", testenv.Root(t), "v1.5.4", "v1.6.2", "--format", "json"}, &stdout, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	var report changes.Report
	if err := json.Unmarshal([]byte(stdout.String()), &report); err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(report.Changes, changes.Change{Rule: "kind-added", Kind: "KubernetesNodes"}) {
		t.Errorf("got %s", &stdout)
	}
}

func TestDiffOfFoldersNeedsNoProject(t *testing.T) {
	trees := filepath.Join(testenv.Root(t), "generator", "golden", "testdata")
	t.Chdir(t.TempDir())
	var stdout strings.Builder
	err := runDiff(t.Context(), []string{filepath.Join(trees, "v1.0.0"), filepath.Join(trees, "v2.0.0")}, &stdout, io.Discard)
	if err != nil || !strings.Contains(stdout.String(), "### Breaks users") {
		t.Errorf("got %s, %v", &stdout, err)
	}
}

func TestDiffRefuses(t *testing.T) {
	t.Chdir(testenv.Root(t))
	for args, want := range map[string]string{
		"v1.6.2":                      "give two releases",
		"v1.6.2 v1.6.2 --format=yaml": `unknown format "yaml"`,
		"v0.0.1 v1.6.2":               "v0.0.1 is no folder, and the ledger has no release",
		"v1.6.2 cmd":                  "no ApplicationDefinition",
	} {
		if err := runDiff(t.Context(), strings.Fields(args), io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}
