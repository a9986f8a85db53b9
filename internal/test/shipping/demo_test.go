package shipping

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func TestDemoLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	testenv.Program(t, "tofu")
	demo, provider := build(t, "internal/dev/demo"), build(t, "cmd/terraform-provider-cozystack")

	// The demo gets a home and a temporary folder that must both stay empty.
	command := func(t *testing.T, provider string) *exec.Cmd {
		home, temp := t.TempDir(), shortTempDir(t)
		t.Cleanup(func() {
			for _, dir := range []string{home, temp} {
				if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
					t.Errorf("left in %s: %v, %v", dir, left, err)
				}
			}
		})
		cmd := newUser(t).Command(t.Context(), testenv.Root(t), demo, provider, "0.0.1")
		cmd.Env = append(cmd.Env, "HOME="+home, "TMPDIR="+temp)
		return cmd
	}

	t.Run("finished", func(t *testing.T) {
		shown := output(t, command(t, provider))
		for _, want := range []string{"3 added", "Tenant tenant-root/demo\n  {\"etcd\":true}", "No changes.", "3 destroyed"} {
			wantText(t, shown, want)
		}
	})

	t.Run("failed", func(t *testing.T) {
		shown, err := command(t, filepath.Join(testenv.Root(t), "LICENSE")).CombinedOutput()
		if err == nil {
			t.Error("the demo passed with a provider that cannot run")
		}
		wantText(t, string(shown), "The demo stopped: tofu")
	})

	t.Run("interrupted", func(t *testing.T) {
		if runtime.GOOS == "windows" {
			t.Skip("Windows cannot send an interrupt")
		}
		cmd := command(t, provider)
		shown, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		for lines := bufio.NewScanner(shown); lines.Scan(); {
			if strings.Contains(lines.Text(), "cozystack_tenant.demo: Creating...") {
				must(t, cmd.Process.Signal(os.Interrupt))
			}
		}
		if cmd.Wait() == nil {
			t.Error("an interrupted demo reported success")
		}
	})
}

// shortTempDir has a path that leaves room for a plugin's socket.
func shortTempDir(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	return dir
}

// build compiles a program of the checkout.
func build(t *testing.T, rel string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), tools.Executable(filepath.Base(rel)))
	output(t, exec.Command("go", "build", "-ldflags=-s -w", "-o", program, filepath.Join(testenv.Root(t), rel)))
	return program
}
