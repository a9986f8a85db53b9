package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func invoke(t *testing.T, args ...string) (status int, output string) {
	var text bytes.Buffer
	status = run(t.Context(), args, &text, &text)
	return status, text.String()
}

func TestCommandLine(t *testing.T) {
	tests := []struct {
		args   string
		status int
		want   string
	}{
		{"", 2, "Usage: cozygen"},
		{"--help", 0, "generate"},
		{"--version", 0, "cozygen dev"},
		{"genrate", 2, `unknown command "genrate"`},
		{"generate --help", 0, "-cozystack"},
		{"generate v1.6.2", 1, `unexpected argument "v1.6.2"`},
		{"generate --release v1.6.2", 1, "need --cozystack"},
		{"generate --cozystack .", 1, "--release must name it"},
		{"generate --cozystack ./missing --release v1.0.0", 1, "./missing: no such folder"},
		{"generate --catalog .", 1, "--catalog needs --release"},
		{"generate --catalog . --cozystack . --release acme", 1, "one at a time"},
		{"generate --root ../.. --retire v1.6.2", 1, "only a preview can be retired"},
		{"guards", 1, "give one release or folder"},
		{"guards ../../generator/golden/testdata/v1.0.0", 1, "came without templates"},
		{"guards v1.6.2 --root ../..", 0, "packages/apps/vm-disk/templates/dv.yaml"},
		{"generate --root missing", 1, "the ledger is empty"},
	}
	for _, test := range tests {
		if status, output := invoke(t, strings.Fields(test.args)...); status != test.status || !strings.Contains(output, test.want) {
			t.Errorf("cozygen %s: status %d, want %d and %q in:\n%s", test.args, status, test.status, test.want, output)
		}
	}
}

func TestGenerateFromATag(t *testing.T) {
	repository, root := t.TempDir(), t.TempDir()
	if err := os.CopyFS(repository, os.DirFS("../../generator/golden/testdata/v2.0.0")); err != nil {
		t.Fatal(err)
	}
	for _, args := range []string{"init", "add .", "commit -m charts", "tag v2.0.0"} {
		testenv.Git(t, repository, strings.Fields(args)...)
	}
	if err := os.Mkdir(filepath.Join(root, "overrides"), 0o755); err != nil {
		t.Fatal(err)
	}

	status, output := invoke(t, "generate", "--root", root, "--repo", repository, "--cozystack", "v2.0.0")
	if status != 0 || !strings.Contains(output, "note: Crowd either: it is a JSON string") {
		t.Fatalf("status %d, want 0 and a note on what became JSON:\n%s", status, output)
	}
	descriptor, err := os.ReadFile(filepath.Join(root, "internal/generated/crowd/kind.go"))
	if err != nil || !bytes.Contains(descriptor, []byte(`{Name: "v2.0.0"}`)) {
		t.Errorf("the release is not named after the tag: %v", err)
	}
	if status, output := invoke(t, "generate", "--root", root, "--repo", repository, "--cozystack", "v9"); status != 1 || !strings.Contains(output, "v9 is no folder") {
		t.Errorf("a missing tag: status %d\n%s", status, output)
	}
}

func TestBuildsWithoutItsOutput(t *testing.T) {
	imports, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil || bytes.Contains(imports, []byte("/generated")) {
		t.Errorf("cozygen must not import generated code: %v", err)
	}
}
