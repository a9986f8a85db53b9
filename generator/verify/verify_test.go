package verify

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// The chart fails on a count of 0, and its inner release on 3. The rules know neither.
const widgetRules = `kind: Widget
rules:
  - {id: long, require: size(release) <= 53, message: M}
  - {id: stale, each: count, require: self != 2, message: M}
  - {id: negative, each: count, require: self >= 0, message: M, refusedBy: the operator}
  - {id: capitals, each: parts.*, require: key == key.lowerAscii(), message: M}`

func widgetOptions(t *testing.T) Options {
	t.Helper()
	options := Options{Tree: "testdata/tree", Release: "v1.0.0", Seed: 1, Specs: 60, Helm: os.Args[0]}
	record, err := ledger.Load(fstest.MapFS{})
	must(t, err)
	charts, err := chart.Read(options.Tree)
	must(t, err)
	must(t, record.Fold(options.Release, charts))
	set, err := overrides.Load(fstest.MapFS{"widget.yaml": {Data: []byte(widgetRules)}})
	must(t, err)
	resolved, _, err := resolve.Kinds(record, set)
	must(t, err)
	options.Kinds = []*kind.Kind{resolved[0].Runtime()}
	options.World, err = ReadWorld("testdata/world.yaml")
	must(t, err)
	return options
}

func withHelm(t *testing.T) Options {
	t.Helper()
	if testing.Short() {
		t.Skip("runs Helm")
	}
	options := widgetOptions(t)
	options.Helm = testenv.Program(t, "helm")
	return options
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEachDisagreementIsFoundAndMadeSmall(t *testing.T) {
	options := withHelm(t)
	options.Cache = t.TempDir()
	report, err := Run(t.Context(), options)
	must(t, err)
	got := map[Outcome][]string{}
	for _, v := range report.Kinds[0].Examples {
		// Some releases of Helm drop a null before they check the schema, and others refuse it.
		if text := spec.Encode(v.Spec); !strings.Contains(text, "null") {
			got[v.Outcome()] = append(got[v.Outcome()], shorten(text))
		}
	}
	want := map[Outcome][]string{
		Missed:         {`{"count":0}`, `{"count":3}`},
		FalselyRefused: {`{"count":2}`},
		BeyondHelm:     {`{"count":-1}`, `{"parts":{"Report":true}}`},
		Unworkable: {
			`{"parts":{"a-b":true,"a_b":true}}`, `{"parts":{"a/b":true}}`, `{"parts":{"app_user":true}}`, `{"parts":{"<254×n>":true}}`,
		},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	text := report.Markdown(1)
	for _, part := range []string{"count is zero", "refused by: `stale`", "- And 3 more."} {
		if !strings.Contains(text, part) {
			t.Errorf("the report lacks %q:\n%s", part, text)
		}
	}

	again, err := Run(t.Context(), options)
	must(t, err)
	if diff := cmp.Diff(report.Markdown(0), again.Markdown(0)); diff != "" {
		t.Errorf("from the cache (-first +second):\n%s", diff)
	}
}

func TestABatchAnswersAsHelmDoesForEachAlone(t *testing.T) {
	options := withHelm(t)
	h := &helm{program: options.Helm, world: options.World, home: t.TempDir()}
	subjects, err := subjectsOf(options, h)
	must(t, err)
	var jobs []job
	for _, text := range []string{`{"parts": {"a": true}}`, `{"count": 0}`, `{"count": 9}`, `{"count": 2}`, `{"parts": {"b": true}}`} {
		jobs = append(jobs, job{subjects[0].staged, "widget-demo", "tenant-test", decode(text).(spec.Object)})
	}
	for _, batch := range [][]job{jobs, slices.Delete(slices.Clone(jobs), 2, 3)} {
		answers, err := h.renderTogether(t.Context(), batch)
		must(t, err)
		for index, j := range batch {
			alone, err := h.render(t.Context(), j)
			must(t, err)
			if answers[index].Refusal != alone.Refusal ||
				!cmp.Equal(parseObjects(answers[index].Manifests), parseObjects(alone.Manifests), cmp.AllowUnexported(object{})) {
				t.Errorf("%v: together %+v, alone %+v", j.values, answers[index], alone)
			}
		}
	}
}

func TestAKindWhoseLeastSpecFailsIsReportedAndNotCounted(t *testing.T) {
	options := withHelm(t)
	options.World.Kinds = nil
	report, err := Run(t.Context(), options)
	must(t, err)
	if text := report.Markdown(0); !strings.Contains(text, "Widget was not verified") || !strings.Contains(text, "no frame") || !strings.Contains(text, "drew 0 specs") {
		t.Error(text)
	}
}

func TestMistakesNameTheirCause(t *testing.T) {
	for want, spoil := range map[string]func(*Options){
		"verifying needs Helm":   func(o *Options) { o.Helm = filepath.Join(t.TempDir(), "absent") },
		"fold the tree in first": func(o *Options) { o.Release = "v2.0.0" },
		`no kind "Widgt"`:        func(o *Options) { o.Only = []string{"Widgt"} },
		"is no whole chart": func(o *Options) {
			tree := t.TempDir()
			must(t, os.CopyFS(tree, os.DirFS(o.Tree)))
			must(t, os.Remove(filepath.Join(tree, "packages/apps/widget/Chart.yaml")))
			o.Tree = tree
		},
	} {
		options := widgetOptions(t)
		spoil(&options)
		if _, err := Run(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheSeedDecidesTheCases(t *testing.T) {
	subjects, err := subjectsOf(widgetOptions(t), &helm{home: t.TempDir()})
	must(t, err)
	keys := func(seed uint64) (keys []string) {
		for _, c := range subjects[0].draw(seed, 0.5) {
			keys = append(keys, c.key())
		}
		return keys
	}
	if first := keys(1); len(first) == 0 || !slices.Equal(first, keys(1)) || slices.Equal(first, keys(2)) {
		t.Errorf("seed 1 gives %v and then %v, and seed 2 %v", first, keys(1), keys(2))
	}
}

func TestWhatKubernetesRefuses(t *testing.T) {
	named := func(kind, name, rest string) string {
		return "---\n{kind: " + kind + ", metadata: {name: " + name + "}" + rest + "}\n"
	}
	long := strings.Repeat("a", 53)
	for manifests, want := range map[string]string{
		named("Secret", "a.b", ", stringData: {A_b: x}") + named("Role", "A:b", "") + named("Job", long, ""): "",
		named("Service", "a.b", ""):                                           "name of 3 characters",
		named("Job", long+long, ""):                                           "name of 106 characters",
		named("CronJob", long, ""):                                            "name of 53 characters",
		named("User", "a", "") + named("User", "a", ""):                       "twice",
		named("Secret", "a", ", stringData: {a/b: x}"):                        "the key a/b",
		named("Secret", "a", ", stringData: {a: 7}"):                          "no string",
		named("Job", "a", ", spec: {template: {metadata: {labels: {a: 7}}}}"): "the label a",
	} {
		if got := invalid(parseObjects(manifests)); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", manifests, got, want)
		}
	}
}

func TestTheProjectsWorldNamesKindsOfItsLedger(t *testing.T) {
	root := testenv.Root(t)
	world, err := ReadWorld(filepath.Join(root, overrides.Folder, WorldFile))
	must(t, err)
	record, err := ledger.Load(os.DirFS(filepath.Join(root, ledger.Folder)))
	must(t, err)
	for name := range world.Kinds {
		if record.Kind(name) == nil {
			t.Errorf("the ledger has no kind %s", name)
		}
	}
}

func TestAWorldReadsAlikeHoweverItWasSaved(t *testing.T) {
	const clean = "testdata/world.yaml"
	want, err := ReadWorld(clean)
	must(t, err)
	text, err := os.ReadFile(clean)
	must(t, err)
	read := func(text string) (*World, error) {
		file := filepath.Join(t.TempDir(), "world.yaml")
		must(t, os.WriteFile(file, []byte(text), 0o600))
		return ReadWorld(file)
	}
	got, err := read("\uFEFF" + strings.ReplaceAll(string(text), "\n", "\r\n\r\n"))
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v, (-want +got):\n%s", err, diff)
	}
	for text, want := range map[string]string{"": "needs a name", "name: a\nnamespace: b\nkind: {}": `unknown field "kind"`} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "world.yaml") {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
