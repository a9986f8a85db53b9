package testenv

import (
	"bytes"
	"os"
	"os/exec"
	"testing"
)

// Git runs a command that must succeed in dir, and returns its output. The
// developer's own settings, such as signing, play no part.
func Git(tb testing.TB, dir string, args ...string) string {
	tb.Helper()
	git := exec.CommandContext(tb.Context(), "git", append([]string{"-c", "user.name=t", "-c", "user.email=t@invalid"}, args...)...)
	git.Dir, git.Env = dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	output, err := git.CombinedOutput()
	if err != nil {
		tb.Fatalf("git %s: %v: %s", args, err, output)
	}
	return string(bytes.TrimSpace(output))
}
