package bump_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/bump"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// world is upstream, the project's checkout and its origin, all on disk.
type world struct {
	*testing.T
	upstream, project, origin string
	options                   bump.Options
}

// newWorld starts with a ledger that has upstream's tag v1.0.0 and its main,
// which are what fill puts in upstream's folder.
func newWorld(t *testing.T, fill func(*world)) *world {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "a wörld")
	w := &world{T: t, upstream: filepath.Join(dir, "upstream"), project: filepath.Join(dir, "project"), origin: filepath.Join(dir, "origin")}
	w.options = bump.Options{Root: w.project, Repository: w.upstream}

	self, err := os.Executable()
	w.must(err)
	w.write(filepath.Join(dir, "hub.json"), "{}")
	w.must(os.Symlink(self, filepath.Join(dir, "gh")))
	w.must(os.Symlink(self, filepath.Join(dir, "make")))
	for name, value := range map[string]string{
		"PATH": dir + string(os.PathListSeparator) + os.Getenv("PATH"), "HUB": filepath.Join(dir, "hub.json"),
		"GH_TOKEN": "token", "GIT_CONFIG_GLOBAL": os.DevNull, "GIT_ALLOW_PROTOCOL": "file",
	} {
		t.Setenv(name, value)
	}

	w.git(dir, "init", "--initial-branch=main", w.upstream)
	fill(w)
	w.git(w.upstream, "tag", "v1.0.0")

	w.git(dir, "init", "--bare", w.origin)
	w.git(dir, "init", "--initial-branch=trunk", w.project)
	w.git(w.project, "remote", "add", "origin", w.origin)
	w.must(fold(w.project, w.upstream, "v1.0.0"))
	w.must(fold(w.project, w.upstream, "main"))
	w.write(filepath.Join(w.project, "overrides", "README.md"), "")
	w.commit(w.project)
	w.git(w.project, "push", "origin", "trunk")
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) write(file, text string) {
	w.Helper()
	w.must(os.MkdirAll(filepath.Dir(file), 0o750))
	w.must(os.WriteFile(file, []byte(text), 0o600))
}

func (w *world) git(dir string, args ...string) string {
	w.Helper()
	return testenv.Git(w.T, dir, args...)
}

func (w *world) commit(dir string) {
	w.Helper()
	w.git(dir, "add", "--all")
	w.git(dir, "commit", "--allow-empty", "--message=Change")
}

// publish makes upstream's main one kind with string fields, which have the same prose.
func (w *world) publish(prose string, keys ...string) {
	w.Helper()
	var properties []string
	for _, key := range keys {
		properties = append(properties, `"`+key+`":{"type":"string","description":"`+prose+`"}`)
	}
	w.write(filepath.Join(w.upstream, "packages/apps/a/values.schema.json"), `{"properties":{`+strings.Join(properties, ",")+`}}`)
	w.write(filepath.Join(w.upstream, "packages/system/a-rd/cozyrds/a.yaml"), "{kind: ApplicationDefinition, spec: {application: {kind: A, plural: as}}}")
	w.commit(w.upstream)
}

// run does the job, and checks that it leaves the checkout alone.
func (w *world) run() (bump.Outcome, error) {
	w.Helper()
	state := func() string {
		return w.git(w.project, "status", "--porcelain") + w.git(w.project, "worktree", "list") + w.git(w.project, "branch")
	}
	before := state()
	outcome, err := bump.Run(w.Context(), w.options)
	if after := state(); after != before {
		w.Errorf("the checkout was\n%s\nand is\n%s", before, after)
	}
	return outcome, err
}

// expect runs the job, and returns the last of the pull requests that there must be.
func (w *world) expect(want bump.Outcome, requests int) request {
	w.Helper()
	got, err := w.run()
	h := w.hub(func(*hub) {})
	if got != want || err != nil || len(h.Requests) != requests {
		w.Fatalf("got %q, %v and %d pull requests; want %q and %d", got, err, len(h.Requests), want, requests)
	}
	if requests == 0 {
		return request{}
	}
	return h.Requests[requests-1]
}

func (w *world) hub(change func(*hub)) hub {
	w.Helper()
	h, err := loadHub()
	w.must(err)
	change(&h)
	w.must(h.save())
	return h
}

// tip returns the commit of the job's branch, or "".
func (w *world) tip() string {
	w.Helper()
	return w.git(w.origin, "for-each-ref", "--format=%(objectname)", "refs/heads/"+bump.DefaultBranch)
}

func (w *world) contains(text string, wants ...string) {
	w.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			w.Errorf("no %q in:\n%s", want, text)
		}
	}
}

// putUpstreamOnTheWeb gives upstream an address with a token, which git maps to the
// same folder. It returns the address without the token.
func (w *world) putUpstreamOnTheWeb() string {
	w.options.Repository = "https://user:hush@git.invalid/cozystack.git"
	w.Setenv("GIT_CONFIG_COUNT", "1")
	w.Setenv("GIT_CONFIG_KEY_0", "url."+w.upstream+".insteadOf")
	w.Setenv("GIT_CONFIG_VALUE_0", w.options.Repository)
	return "https://git.invalid/cozystack"
}
