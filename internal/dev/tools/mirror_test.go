package tools

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAddReplacesAnEarlierBuild(t *testing.T) {
	mirror, program := Mirror(t.TempDir()), filepath.Join(t.TempDir(), "program")
	for _, build := range []string{"first", "second"} {
		if err := os.WriteFile(program, []byte(build), 0o644); err != nil {
			t.Fatal(err)
		}
		copies, err := mirror.Add(ProviderSource, "1.2.3", program)
		if err != nil || len(copies) != 2 {
			t.Fatalf("Add = %v, %v", copies, err)
		}
		for _, path := range copies {
			if got, _ := os.ReadFile(path); string(got) != build {
				t.Errorf("%s holds %q, want %q", path, got, build)
			}
		}
	}
}

func TestAddRefusesVersionsThatInitWouldNotSelect(t *testing.T) {
	for _, version := range []string{"", "dev", "v1.2.3", "1.2", "1.2.3-rc1", "1.2.3+local", "../1.2.3"} {
		_, err := Mirror(t.TempDir()).Add(ProviderSource, version, "program")
		if err == nil || !strings.Contains(err.Error(), "not of the form 1.2.3") {
			t.Errorf("version %q: error = %v", version, err)
		}
	}
}

func TestUserMirrorNeedsAHome(t *testing.T) {
	if mirror, err := UserMirror(func(string) string { return "" }); err == nil {
		t.Errorf("UserMirror = %q, want an error", mirror)
	}
}
