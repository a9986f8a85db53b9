package upstream_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/upstream"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

const schemaFile = "packages/apps/a/values.schema.json"

// repository has one commit for each tag, whose schema file holds the tag's name.
func repository(t *testing.T, tags ...string) string {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_ALLOW_PROTOCOL", "file")
	dir := filepath.Join(t.TempDir(), "up strèam")
	if err := os.MkdirAll(filepath.Join(dir, filepath.Dir(schemaFile)), 0o750); err != nil {
		t.Fatal(err)
	}
	testenv.Git(t, dir, "init", "--initial-branch=main")
	testenv.Git(t, dir, "config", "uploadpack.allowFilter", "true")
	for _, tag := range tags {
		for _, name := range []string{schemaFile, "README.md"} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(tag), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		testenv.Git(t, dir, "add", ".")
		testenv.Git(t, dir, "commit", "-m", tag)
		testenv.Git(t, dir, "tag", "-a", "-m", tag, tag)
	}
	return dir
}

func TestCheckout(t *testing.T) {
	dir := repository(t, "v1.0.0", "v1.1.0")
	t.Chdir(filepath.Dir(dir))
	for ref, want := range map[string]string{"v1.0.0": "v1.0.0", "main": "v1.1.0"} {
		tree, cleanup, err := upstream.Checkout(t.Context(), filepath.Base(dir), ref)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(filepath.Join(tree, schemaFile)); string(got) != want {
			t.Errorf("%s has %q, %v", ref, got, err)
		}
		if _, err := os.Stat(filepath.Join(tree, "README.md")); err == nil {
			t.Error("the checkout is not sparse")
		}
		cleanup()
		if _, err := os.Stat(tree); err == nil {
			t.Error("the folder is still there")
		}
	}
}

func TestCheckoutKeepsOnlyLinksThatStayInside(t *testing.T) {
	dir, outside := repository(t, "v1.0.0"), t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "packages/system/a/charts/vendored"), fstest.MapFS{"Chart.yaml": {}}); err != nil {
		t.Fatal(err)
	}
	for name, target := range map[string]string{"system/a/charts/library": "../../../apps/a", "outside": outside, "above": "../.."} {
		if err := os.Symlink(target, filepath.Join(dir, "packages", name)); err != nil {
			t.Skip(err)
		}
	}
	testenv.Git(t, dir, "add", ".")
	testenv.Git(t, dir, "commit", "-m", "Link")
	tree, cleanup, err := upstream.Checkout(t.Context(), dir, "main")
	if err != nil {
		t.Fatal(err)
	}
	defer cleanup()
	for name, want := range map[string]bool{"system/a/charts/library/values.schema.json": true, "system/a/charts/vendored": false, "outside": false, "above": false} {
		if _, err := os.Lstat(filepath.Join(tree, "packages", name)); (err == nil) != want {
			t.Errorf("%s: %v, want it there: %t", name, err, want)
		}
	}
}

func TestCheckoutRefuses(t *testing.T) {
	dir, temp := repository(t, "v1.0.0"), t.TempDir()
	t.Setenv("TMPDIR", temp)
	for _, test := range []struct{ repository, ref, want string }{
		{dir, "--all", "no name of a tag"},
		{dir, "main:other", "no name of a tag"},
		{dir, "", "no name of a tag"},
		{"--all", "main", "no address"},
		{dir, "v9.9.9", "fetching v9.9.9 from " + dir},
		{"file://user:hunter2@localhost" + filepath.ToSlash(temp) + "/none", "main", "file://***@"},
	} {
		_, _, err := upstream.Checkout(t.Context(), test.repository, test.ref)
		if err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestNewestRelease(t *testing.T) {
	got, err := upstream.NewestRelease(t.Context(), repository(t, "v1.10.0", "v1.9.0", "v2.0.0-rc.1", "api/v3.0.0", "v4"))
	if got != "v1.10.0" {
		t.Errorf("got %q, %v", got, err)
	}
	if got, err := upstream.NewestRelease(t.Context(), repository(t, "nightly")); err == nil {
		t.Errorf("got %q from a repository with no release", got)
	}
}
