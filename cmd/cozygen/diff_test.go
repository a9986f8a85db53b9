package main

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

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

func TestDiffOutsideACheckoutUsesTheBuiltInLedger(t *testing.T) {
	var inside, outside strings.Builder
	args := []string{"v1.5.4", "v1.6.2"}
	if err := runDiff(t.Context(), append(args, "--root", testenv.Root(t)), &inside, io.Discard); err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", fstest.MapFS{"schemas/of-another-project.yaml": {Data: []byte("type: object")}}); err != nil {
		t.Fatal(err)
	}
	if err := runDiff(t.Context(), args, &outside, io.Discard); err != nil || outside.String() != inside.String() {
		t.Errorf("got %v and\n%s\nwant\n%s", err, &outside, &inside)
	}
	if want := "](https://github.com/cozystack/cozystack/blob/v1.6.2/packages/"; !strings.Contains(outside.String(), want) {
		t.Errorf("no guard links to %s", want)
	}
	if err := runDiff(t.Context(), append(args, "--root", "."), io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), "has no ledger") {
		t.Errorf("a root that is no checkout gives %v", err)
	}
}
