package bump_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/bump"
)

// expectDraft runs the job, and returns the body of the one pull request, which must start with the failure.
func (w *world) expectDraft() string {
	w.Helper()
	draft := w.expect(bump.Drafted, 1)
	if !draft.IsDraft || !strings.HasPrefix(draft.Body, "## This cannot be merged yet") || len(draft.Body) > 65_536 {
		w.Errorf("want a draft that shows the failure first, got %+v", draft)
	}
	return draft.Body
}

func TestEachFailureEndsInADraftThatShowsIt(t *testing.T) {
	for name, test := range map[string]struct {
		generate, test, overrides string
		want                      []string
	}{
		"generation":  {generate: "echo no such type >&2; exit 3", want: []string{"Regenerating for `main` failed", "exit status 3", "\n    no such type\n"}},
		"no fold":     {generate: "true", want: []string{"did not fold `main`"}},
		"the tests":   {test: `printf 'ok  \tfine\n--- FAIL: TestX\n@all\r# <b>\n'; false`, want: []string{"The tests failed", "\n\n    --- FAIL: TestX\n    @all\n    # <b>\n"}},
		"a long log":  {test: "seq 100000; false", want: []string{"\n    1\n", "Lines are left out", "\n    100000\n"}},
		"a long line": {test: "seq 100000 | tr -d '\\n'; false", want: []string{"\n    1234", "Lines are left out", "99999100000\n"}},
		"overrides":   {overrides: "{kind: A, typo: 1}", want: []string{"The overrides cannot be read", "typo"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, small)
			w.publish("Prose.", "first", "second")
			if test.overrides != "" {
				w.write(filepath.Join(w.project, "overrides", "a.yaml"), test.overrides)
				w.commit(w.project)
			}
			w.options.Generate, w.options.Test = test.generate, test.test
			w.contains(w.expectDraft(), append(test.want, "`second`: added")...)
		})
	}
}

func TestATreeThatCannotBeReadEndsInADraft(t *testing.T) {
	w := newWorld(t, small)
	w.publish("Prose.", "first", "second")
	w.git(w.upstream, "tag", "v1.1.0")
	w.write(filepath.Join(w.upstream, "packages/apps/a/values.schema.json"), "{")
	w.commit(w.upstream)

	w.contains(w.expectDraft(), "Upstream's `main` cannot be taken into the ledger", "\n    "+filepath.FromSlash("packages/apps/a/values.schema.json"))
	w.contains(w.git(w.origin, "show", w.tip()+":schemas/_releases.yaml"), "v1.1.0")
	tip := w.tip()
	if w.expectDraft(); w.tip() != tip {
		t.Error("the same failure was pushed again")
	}
}

func TestADraftIsReadyOnceItPasses(t *testing.T) {
	w := newWorld(t, small)
	w.publish("Prose.", "first", "second")
	w.expect(bump.Opened, 1)

	w.publish("Prose.", "first", "third")
	w.options.Generate = "test -e cure && make generate"
	w.expectDraft()

	w.git(w.project, "switch", "--detach", w.tip())
	w.write(filepath.Join(w.project, "cure"), "")
	w.commit(w.project)
	w.git(w.project, "push", "origin", "HEAD:"+bump.DefaultBranch)
	w.git(w.project, "switch", "trunk")
	if ready := w.expect(bump.Updated, 1); ready.IsDraft || strings.Contains(ready.Body, "cannot be merged") {
		t.Errorf("the pull request still shows the failure: %+v", ready)
	}
	w.contains(w.git(w.origin, "show", w.tip()+":schemas/a.yaml"), "third")
	w.expect(bump.Current, 1)

	w.hub(func(h *hub) { h.Requests[0].IsDraft = true })
	w.publish("Prose.", "first", "fourth")
	if !w.expect(bump.Updated, 1).IsDraft {
		t.Error("the job marked a person's draft ready")
	}
}
