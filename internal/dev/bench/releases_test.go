package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func TestTheLastReleaseIsFoundWithAndWithoutTags(t *testing.T) {
	program, dir := testenv.Program(t, "git"), t.TempDir()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	git := func(args ...string) string {
		t.Helper()
		output, err := command(t.Context(), dir, program, append([]string{"-c", "user.name=test", "-c", "user.email=test@example.org"}, args...)...)
		if err != nil {
			t.Fatal(err)
		}
		return strings.TrimSpace(output)
	}
	commit := func(file string) string {
		t.Helper()
		file = filepath.Join(dir, file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, nil, 0o600)); err != nil {
			t.Fatal(err)
		}
		git("add", ".")
		git("commit", "--quiet", "--message=change")
		return git("rev-parse", "HEAD")
	}
	want := func(against, wantName, wantCommit string) {
		t.Helper()
		if name, commit, err := findRevision(t.Context(), dir, against); (err != nil) != (wantCommit == "") || commit != wantCommit || err == nil && name != wantName {
			t.Errorf("%s: got %s at %s, %v; want %s at %s", against, name, commit, err, wantName, wantCommit)
		}
	}

	git("init", "--quiet")
	recorded := commit(fixtures + "/v0.9.0/state.json")
	want(lastRelease, "", "")
	tagged := commit("README.md")
	commit("internal/runtime/a.go")
	want(lastRelease, "v0.9.0", recorded)
	git("tag", "v0.9.0", tagged)
	git("tag", "v1.0.0-rc1", recorded)
	want(lastRelease, "v0.9.0", tagged)

	// The release that is being made is not the last one until the provider changes again.
	newest := commit(fixtures + "/v0.10.0/state.json")
	want(lastRelease, "v0.9.0", tagged)
	commit("internal/runtime/b.go")
	want(lastRelease, "v0.10.0", newest)
	want("HEAD~1", "HEAD~1", newest)
	want("v7.0.0", "", "")
}
