package shipping

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// runMake runs a target with a `go` that only prints what it was given.
func runMake(t *testing.T, args ...string) (string, error) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs a POSIX shell")
	}
	bin := t.TempDir()
	script := "#!/bin/sh\nprintf '<%s>' \"$COZYSTACK_TEST_KUBECONFIG\" \"$@\"\n"
	must(t, os.WriteFile(filepath.Join(bin, "go"), []byte(script), 0o755))
	u := newUser(t, "MAKEFLAGS=", "PATH="+bin+":"+os.Getenv("PATH"))
	must(t, os.WriteFile(u.Kubeconfig, nil, 0o600))
	text, err := u.Command(t.Context(), testenv.Root(t), testenv.Program(t, "make"), append([]string{"--silent"}, args...)...).CombinedOutput()
	return string(text), err
}

func TestGenerateKeepsValuesAsText(t *testing.T) {
	const folder = "my charts, \"a\" 'b' `c` $d $(error e); f"
	got, err := runMake(t, "generate", "COZYSTACK="+folder, "RELEASE=v1", "REPO=a b", "DESCRIPTIONS=1")
	must(t, err)
	wantText(t, got, "<generate><--cozystack="+folder+"><--release=v1><--repo=a b><--descriptions>")
}

func TestTestaccTakesItsClusterFromTheCommandLineAlone(t *testing.T) {
	// The user's environment has a KUBECONFIG throughout.
	for _, args := range [][]string{{"testacc"}, {"testacc", "KUBECONFIG="}, {"testacc", "KUBECONFIG=nonesuch"}} {
		if got, err := runMake(t, args...); err == nil || strings.Contains(got, "<test>") {
			t.Errorf("make %q was not refused: %s", args, got)
		}
	}
	got, err := runMake(t, "testacc", "KUBECONFIG=~/.kube/config")
	must(t, err)
	wantText(t, got, "/.kube/config><test>")
}
