package rules_test

import (
	"cmp"
	"flag"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func TestMain(m *testing.M) {
	// These are defaults: the command line is parsed later.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "400")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func TestTheRulesImportNoContextDialectOrClient(t *testing.T) {
	for template, forbidden := range map[string][]string{
		"{{.Imports}}": {"context"},
		"{{.Deps}}":    {"hashicorp/", "client-go", "runtime/lifecycle", "runtime/kube"},
	} {
		packages, err := exec.CommandContext(t.Context(), "go", "list", "-f", template, ".").Output()
		if err != nil || !strings.Contains(string(packages), "runtime/spec") {
			t.Fatalf("go list: %v", err)
		}
		for _, name := range forbidden {
			if strings.Contains(string(packages), name) {
				t.Errorf("rules imports %s", name)
			}
		}
	}
}

// drawSpec takes each key from a few values, so that writers often meet.
func drawSpec(t *rapid.T, choices ...[]string) string {
	var members []string
	for _, values := range choices {
		if member := rapid.SampledFrom(append([]string{""}, values...)).Draw(t, "member"); member != "" {
			members = append(members, member)
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}

var (
	replicas = []string{`"replicas": 2`, `"replicas": 3`, `"replicas": 4`}
	users    = []string{`"users": {}`, `"users": {"a": {}}`, `"users": {"a": {"quota": 1}, "b": {"password": "p"}}`, `"users": {"b": {"password": "q", "quota": 2}}`}
	topics   = []string{`"topics": []`, `"topics": [{"name": "a"}]`, `"topics": [{"name": "b"}, {"name": "a", "parts": 2}]`}
	strange  = []string{`"topics": [{"name": "a", "x": 1}]`, `"users": {"a": {"x": 1}}`, `"x": {"y": 1}`}
)

// Whoever writes when, a value that an apply takes away was in its plan: in the diff, or in a warning.
func TestAnApplyLosesOnlyWhatItsPlanShowed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := &world{exact: rapid.Bool().Draw(t, "exact"), module: true}
		outside := func() {
			if rapid.Bool().Draw(t, "someone writes") {
				w.store(drawSpec(t, replicas, users, topics, strange))
				w.stored.Labels, w.stored.Annotations = drawKeys(t), drawKeys(t)
			}
		}
		for range 4 {
			if outside(); w.stored != nil && rapid.IntRange(0, 5).Draw(t, "import") == 0 {
				w.importObject(false)
			}
			planned := config(drawSpec(t, replicas, users, topics), drawSpec(t, []string{`"x": null`, `"x": {"y": 2}`}))
			planned.Labels, planned.Annotations = drawKeys(t), drawKeys(t)
			var plan *rules.Proposal
			switch w.findings = nil; rapid.SampledFrom([]string{"usual", "usual", "no refresh", "no connection"}).Draw(t, "plan") {
			case "no refresh":
				plan = w.planAfter(nil, planned)
			case "no connection":
				plan = w.planOffline(planned)
			default:
				plan = w.plan(planned)
			}
			findings, existed := w.findings, w.stored != nil
			if !existed {
				w.apply(planned)
				continue
			}
			outside()
			before := servedSchema().StripDefaults(servedSchema().WithDefaults(w.stored.Spec))
			prior, old := cmp.Or(w.state, &rules.Owned{}), *w.stored
			w.apply(planned)
			wantKeysShown(t, "labels", prior.Labels, old.Labels, w.stored.Labels, findings)
			wantKeysShown(t, "annotations", prior.Annotations, old.Annotations, w.stored.Annotations, findings)
			for _, at := range lostLeaves(nil, before, servedSchema().WithDefaults(w.stored.Spec)) {
				if !shown(at, plan, findings) {
					t.Fatalf("%v went unseen: %s became %s", at, spec.Encode(before), spec.Encode(w.stored.Spec))
				}
			}
		}
	})
}

// lostLeaves shares no code with the function under test. It takes a list for one value.
func lostLeaves(at spec.Path, before, after spec.Value) (lost []spec.Path) {
	block, isBlock := before.(spec.Object)
	next, stillBlock := after.(spec.Object)
	if !isBlock || len(block) == 0 && !stillBlock {
		if spec.Encode(before) != spec.Encode(after) {
			return []spec.Path{at}
		}
		return nil
	}
	for key, child := range block {
		lost = append(lost, lostLeaves(at.Child(key), child, next[key])...)
	}
	return lost
}

// shown takes a diff for showing a value only if it has the old one.
func shown(at spec.Path, plan *rules.Proposal, findings []rules.Finding) bool {
	return slices.ContainsFunc(plan.Changes, func(c spec.Change) bool {
		return !c.Added && !c.Block && at.HasPrefix(c.Path) || c.Removed && slices.Equal(at, c.Path)
	}) ||
		slices.ContainsFunc(findings, func(f rules.Finding) bool {
			return f.Rule == "takeover" && (len(f.Path) > 0 && (at.HasPrefix(f.Path) || f.Path.HasPrefix(at)) || len(f.Path) == 0 && warnsOf(f, at[0]))
		})
}

// warnsOf reports whether a finding names a path, or says that any value of an unread module may be overwritten.
func warnsOf(f rules.Finding, label string) bool {
	return strings.Contains(f.Text, " "+label) || strings.HasPrefix(f.Title, "Creating")
}

func drawKeys(t *rapid.T) map[string]string {
	return rapid.MapOf(rapid.SampledFrom([]string{"a", "b"}), rapid.SampledFrom([]string{"1", "2"})).Draw(t, "keys")
}

// wantKeysShown asserts that each label or annotation that an apply changed was in state as it was stored, or in a warning.
func wantKeysShown(t *rapid.T, name string, state, before, after map[string]string, findings []rules.Finding) {
	for key, value := range before {
		warned := slices.ContainsFunc(findings, func(f rules.Finding) bool { return f.Rule == "takeover" && warnsOf(f, "metadata."+name+"."+key) })
		if after[key] != value && state[key] != value && !warned {
			t.Fatalf("%s went unseen: %v became %v", name, before, after)
		}
	}
}
