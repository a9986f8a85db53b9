package shipping

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// goSettings keeps the caller's Go settings and caches for a user with another home.
func goSettings(t *testing.T) []string {
	t.Helper()
	text, err := exec.Command("go", "env", "-json", "GOENV", "GOPATH", "GOCACHE", "GOMODCACHE").Output()
	must(t, err)
	var settings map[string]string
	must(t, json.Unmarshal(text, &settings))
	env := []string{"MAKEFLAGS="}
	for name, value := range settings {
		env = append(env, name+"="+value)
	}
	return env
}

// This tests what is committed, not the working tree.
func TestInstallFromAClone(t *testing.T) {
	t.Parallel()
	u := newUser(t, goSettings(t)...)
	git, clone := testenv.Program(t, "git"), filepath.Join(t.TempDir(), "a clone")
	u.run(t, u.home, git, "clone", "--depth=1", "--no-tags", "file://"+filepath.ToSlash(testenv.Root(t)), clone)
	u.run(t, clone, git, "tag", "v7.8.9")
	u.run(t, clone, testenv.Program(t, "make"), "install")
	must(t, os.RemoveAll(clone))

	u.startSandbox(t, sandbox.Options{})
	u.tryDemo(t, "7.8.9")
}
