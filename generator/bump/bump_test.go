package bump_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/bump"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func small(w *world) { w.publish("Prose.", "first") }

func TestOneUpstreamFieldIsOnePullRequest(t *testing.T) {
	publish := func(name string) func(*world) {
		source := os.DirFS(testenv.Shared(t, "cozystack/"+name+"/packages"))
		return func(w *world) {
			w.must(os.RemoveAll(filepath.Join(w.upstream, "packages")))
			w.must(os.CopyFS(filepath.Join(w.upstream, "packages"), source))
			w.commit(w.upstream)
		}
	}
	w := newWorld(t, publish("pr-3797-base"))
	publish("pr-3797")(w)

	opened := w.expect(bump.Opened, 1)
	w.contains(opened.Body, "Changes: 1. Breaking: 0.", "- Kubernetes `talos.imageFactoryCA`: added")
	if opened.Title != "Follow Cozystack main" || opened.Base != "trunk" {
		t.Errorf("opened %+v", opened)
	}
	// One line is the field, and the other its source's digest.
	if got := w.git(w.origin, "diff", "--numstat", "trunk", w.tip()); got != "2\t1\tschemas/kubernetes.yaml" {
		t.Errorf("the branch changes:\n%s", got)
	}

	tip := w.tip()
	w.options.Generate = "false"
	if w.expect(bump.Current, 1); w.tip() != tip {
		t.Error("the second run pushed")
	}
}

func TestProseAloneOpensNothing(t *testing.T) {
	w := newWorld(t, small)
	w.publish("Better prose.", "first")
	w.git(w.upstream, "tag", "v1.0.1")
	if w.expect(bump.Unchanged, 0); w.tip() != "" {
		t.Error("it pushed")
	}
}

func TestAGuardThatChangesAloneIsAPullRequest(t *testing.T) {
	guard := func(w *world, limit int, message string) {
		w.write(filepath.Join(w.upstream, "packages/apps/a/templates/check.yaml"),
			fmt.Sprintf("{{ if gt (len .Values.first) %d }}\n{{ fail %q }}{{ end }}", limit, message))
		small(w)
	}
	w := newWorld(t, func(w *world) { guard(w, 40, "Their words.") })
	recorded := regexp.MustCompile(`digest: "([0-9a-f]+)"`).FindStringSubmatch(w.git(w.project, "show", "HEAD:schemas/a.yaml"))[1]
	w.write(filepath.Join(w.project, "overrides", "a.yaml"),
		`{kind: A, rules: [{id: first-is-short, require: size(spec.first) <= 40, message: M, guards: ["`+recorded+`"]}]}`)
	w.commit(w.project)

	guard(w, 40, "Their other words.")
	w.expect(bump.Unchanged, 0)

	guard(w, 32, "Their words.")
	link := w.putUpstreamOnTheWeb() + "/blob/" + w.git(w.upstream, "rev-parse", "HEAD") + "/packages/apps/a/templates/check.yaml#L2"
	body := w.expect(bump.Opened, 1).Body
	w.contains(body, "Changes: 1. Breaking: 0. For a person: 1.",
		"### Decide before you merge\n\n- [ ] A [`packages/apps/a/templates/check.yaml:2`]("+link+"): Hold the rule",
		"- A [`packages/apps/a/templates/check.yaml:2`]("+link+"): guard changed, `"+recorded+"` to", "Claimed by `first-is-short`.",
		"## Verified main: 1 templates, 2 guards")
	if text := body + w.git(w.origin, "show", w.tip()); strings.Contains(text, "Their") || strings.Contains(text, "hush") {
		t.Error("upstream's words, or the token in its address, got into the pull request")
	}
	w.expect(bump.Current, 1)

	guard(w, 30, "Their words.")
	w.options.Verify = "echo half a report; false"
	body = w.expect(bump.Updated, 1).Body
	if w.contains(body, "guard changed", "`main` was not verified against Helm"); strings.Contains(body, "\nhalf a report") {
		t.Errorf("the body has what a failed run printed:\n%s", body)
	}
}

func TestFirstTemplatesAndDeprecationsAreNews(t *testing.T) {
	w := newWorld(t, small)
	w.write(filepath.Join(w.upstream, "packages/apps/a/templates/plain.yaml"), "kind: ConfigMap")
	small(w)
	w.contains(w.expect(bump.Opened, 1).Body, "`main` came without templates")

	w.publish("DEPRECATED.", "first")
	w.contains(w.expect(bump.Updated, 1).Body, "A `first`: now deprecated")
}

func TestAPreviewMovesOnToTheReleaseThatCatchesUpWithIt(t *testing.T) {
	w := newWorld(t, small)
	w.publish("Prose.", "first", "second")
	w.must(fold(w.project, w.upstream, "main"))
	w.commit(w.project)
	w.git(w.upstream, "tag", "v1.1.0")
	w.expect(bump.Opened, 1)
	w.contains(w.git(w.origin, "show", w.tip()+":schemas/_releases.yaml"), "main: v1.1.0")
}

func TestOpenPullRequestIsUpdated(t *testing.T) {
	w := newWorld(t, small)
	w.publish("Prose.", "first", "passing")
	w.expect(bump.Opened, 1)
	w.publish("Better prose.", "first", "passing")
	w.expect(bump.Current, 1)

	w.publish("Prose.", "first", "second")
	w.git(w.upstream, "tag", "v1.1.0")
	updated := w.expect(bump.Updated, 1)
	w.contains(updated.Title+updated.Body, "v1.1.0 and main", "From `v1.0.0` to `v1.1.0`", "`second`: added")
	if file := w.git(w.origin, "show", w.tip()+":schemas/a.yaml"); strings.Contains(updated.Body+file, "passing") {
		t.Errorf("a field that was never merged is left:\n%s\n%s", updated.Body, file)
	}

	w.commit(w.project)
	if w.expect(bump.Updated, 1); w.git(w.origin, "rev-parse", w.tip()+"^") != w.git(w.project, "rev-parse", "HEAD") {
		t.Error("the branch did not follow its base")
	}

	w.git(w.project, "merge", "--ff-only", w.tip())
	w.hub(func(h *hub) { h.Requests[0].State, h.Requests[0].HeadRefOid = "MERGED", w.tip() })
	w.expect(bump.Unchanged, 1)
	w.publish("Prose.", "first")
	w.contains(w.expect(bump.Opened, 2).Body, "### Breaks users\n\n- A `second`: removed")
}

func TestCommitsByPeopleAreKept(t *testing.T) {
	w := newWorld(t, small)
	w.publish("Prose.", "first", "second")
	w.contains(w.expect(bump.Opened, 1).Body, "`second`: Write a `description`.")

	w.git(w.project, "switch", "--detach", w.tip())
	w.write(filepath.Join(w.project, "overrides", "a.yaml"), "{kind: A, fields: {second: Ours.}}")
	w.commit(w.project)
	w.git(w.project, "push", "origin", "HEAD:"+bump.DefaultBranch)
	w.git(w.project, "switch", "trunk")
	theirs := w.tip()
	w.expect(bump.Current, 1)

	w.publish("Prose.", "first", "second", "third")
	w.contains(w.expect(bump.Updated, 1).Body, "Changes: 2. Breaking: 0. For a person: 1.")
	if w.git(w.origin, "rev-parse", w.tip()+"^") != theirs {
		t.Error("the description was thrown away")
	}
}

func TestClosedPullRequestStaysClosedUntilFactsChange(t *testing.T) {
	w := newWorld(t, small)
	w.publish("Prose.", "first", "second")
	w.expect(bump.Opened, 1)
	w.hub(func(h *hub) { h.Requests[0].State, h.Requests[0].HeadRefOid = "CLOSED", w.tip() })
	w.git(w.origin, "branch", "-D", bump.DefaultBranch)
	w.expect(bump.Declined, 1)
	w.publish("Prose.", "first", "third")
	w.expect(bump.Opened, 2)
}

func TestRunAfterAnOutageFinishesTheWork(t *testing.T) {
	w := newWorld(t, small)
	for i, want := range []bump.Outcome{bump.Opened, bump.Updated} {
		key := fmt.Sprint("field", i)
		w.publish("Prose.", "first", key)
		w.hub(func(h *hub) { h.Down = true })
		_, err := w.run()
		w.contains(fmt.Sprint(err), "HTTP 502")
		w.hub(func(h *hub) { h.Down = false })
		w.contains(w.expect(want, 1).Body, key)
	}
}

func TestADryRunPushesNothing(t *testing.T) {
	w := newWorld(t, small)
	w.publish("Prose.", "first", "second")
	var report strings.Builder
	w.options.DryRun, w.options.Report = true, &report
	w.expect(bump.Reported, 0)
	if w.contains(report.String(), "`second`: added"); w.tip() != "" {
		t.Error("it pushed")
	}
}

func TestNewPreviewIsComparedWithItsBase(t *testing.T) {
	w := newWorld(t, small)
	w.publish("Prose.", "first", "second")
	w.git(w.upstream, "tag", "v1.1.0")
	w.publish("Prose.", "first", "second", "$(touch x) `id`")
	w.git(w.upstream, "branch", "edge")
	w.options.Preview = "edge"
	w.contains(w.expect(bump.Opened, 1).Body, "From `v1.1.0` to `edge`\n\nChanges: 1.", "`` \"$(touch x) `id`\" ``: added")
}

func TestLongReportFitsAPullRequest(t *testing.T) {
	w := newWorld(t, small)
	var keys []string
	for i := range 400 {
		keys = append(keys, fmt.Sprint(strings.Repeat("long", 30), i))
	}
	w.publish("Prose.", keys...)
	body := w.expect(bump.Opened, 1).Body
	if w.contains(body, "cut short"); len(body) > 65_536 {
		t.Errorf("the body has %d bytes", len(body))
	}
}
