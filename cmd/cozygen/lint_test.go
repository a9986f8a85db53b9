package main

import (
	"io"
	"os"
	"strings"
	"testing"
)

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
		configuration := "resource \"cozystack_kubernetes\" \"k\" {\n  talos = { " + key + " = \"\" }\n}\n"
		if err := os.WriteFile("main.tf", []byte(configuration), 0o600); err != nil {
			t.Fatal(err)
		}
		var stdout strings.Builder
		if err := runLint(t.Context(), nil, &stdout, io.Discard); (err != nil) != want.fails || stdout.String() != want.output {
			t.Errorf("%s: error %v, output %q", key, err, &stdout)
		}
	}
}
