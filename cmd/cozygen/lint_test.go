package main

import (
	"io"
	"os"
	"strings"
	"testing"
)

func TestLintKnowsEverySortOfResource(t *testing.T) {
	t.Chdir(t.TempDir())
	const configuration = `
	resource "cozystack_application" "a" { metadata = { lables = {} } }
	resource "cozystack_backup_plan" "b" { schedule = { corn = "@daily" } }
	resource "cozystack_security_group" "c" { egress = [{ to_cdir = [] }] }`
	if err := os.WriteFile("main.tf", []byte(configuration), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := runLint(t.Context(), []string{"main.tf"}, io.Discard, io.Discard); err == nil || !strings.HasSuffix(err.Error(), "problems: 3") {
		t.Errorf("got %v", err)
	}
}

func TestLintWorksOutsideACheckout(t *testing.T) {
	t.Chdir(t.TempDir())
	for key, want := range map[string]struct {
		fails  bool
		output string
	}{
		"image_factory_url": {false, "files read: 1, problems: 0\n"},
		"image_factroy_url": {true, `main.tf:2: cozystack_kubernetes.talos: "image_factroy_url" is no attribute, ` +
			`so it is silently dropped; the nearest is "image_factory_url"` + "\n"},
	} {
		// A version that no known release has is for the cluster to judge.
		configuration := "resource \"cozystack_kubernetes\" \"k\" {\n  talos = { " + key + " = \"\" }\n  version = \"v9\"\n}\n"
		if err := os.WriteFile("main.tf", []byte(configuration), 0o600); err != nil {
			t.Fatal(err)
		}
		var stdout strings.Builder
		if err := runLint(t.Context(), nil, &stdout, io.Discard); (err != nil) != want.fails || stdout.String() != want.output {
			t.Errorf("%s: error %v, output %q", key, err, &stdout)
		}
	}
}
