package check

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/tools/adopt"
)

// observed is an application as the sandbox has it, once Flux is done with it.
type observed struct {
	live, stored spec.Object
	// refused is set if Helm refused its values.
	refused bool
}

func observe(t *testing.T, w *harness.Workspace) map[string]observed {
	t.Helper()
	client, all := optionsFor(t, w.Sandbox.Kubeconfig(sandbox.Admin), "").Client, map[string]observed{}
	ctx, cancel := context.WithTimeout(t.Context(), harness.Patience)
	defer cancel()
	must(t, kube.Poll(ctx, func() (done bool, _ error) {
		if done = w.Sandbox.Idle(); !done {
			return false, nil
		}
		for _, c := range w.Sandbox.Charts() {
			objects, err := client.List(ctx, api.Resource{Group: "apps.cozystack.io", Kind: c.Kind, Plural: c.Plural}, root, "")
			if err != nil {
				return false, err
			}
			for _, live := range objects {
				// An upgrade of all at once stalls Flux until some actions meet their limit. Those have yet to be retried.
				ready := live.Condition("Ready")
				done = done && ready.Status != "Unknown" && !strings.Contains(ready.Message, "timeout waiting for")
				stored, _ := w.Sandbox.Stored(c.Kind, root, live.Name)
				all[c.Kind+"/"+live.Name] = observed{live.Spec, stored, strings.Contains(ready.Message, "specifications of the schema")}
			}
		}
		return done, nil
	}))
	return all
}

// storeRealSpecs stores the manifests of upstream's own tests and docs. Few of them
// meet what the upgrade changes, so some that do stand beside them.
func storeRealSpecs(t *testing.T, w *harness.Workspace) {
	text, err := os.ReadFile(testenv.Shared(t, "charts/real-specs.jsonl"))
	must(t, err)
	for index, line := range slices.Collect(strings.Lines(string(text))) {
		var manifest struct {
			Kind, Name string
			Spec       json.RawMessage
		}
		must(t, json.Unmarshal([]byte(line), &manifest))
		if !slices.ContainsFunc(w.Sandbox.Charts(), func(c chart.Chart) bool { return c.Kind == manifest.Kind }) {
			continue // Upstream's docs still show a kind that it has removed.
		}
		if _, taken := w.Sandbox.Stored(manifest.Kind, root, manifest.Name); taken {
			manifest.Name += fmt.Sprint(index)
		}
		w.Store(manifest.Kind, manifest.Name, string(manifest.Spec))
	}
	w.Store("FoundationDB", "old", `{"cluster": {"version": "7.1.67"}}`)
	w.Store("Kubernetes", "with-flux", `{"addons": {"fluxcd": {"enabled": true}}}`)
	w.Store("RabbitMQ", "unsized", `{}`)
}

// chartVersion is in Helm's messages, and changes with every release.
var chartVersion = regexp.MustCompile(`@\d\S+`)

// planned returns what a plan says of each application, and requires that it changes none.
func planned(t *testing.T, w *harness.Workspace) map[string][]string {
	t.Helper()
	plan, state, said := w.Plan(), w.State(), map[string][]string{}
	kindOf := map[string]string{}
	for _, k := range allKinds() {
		kindOf["cozystack_"+k.TypeName] = k.Name
	}
	for _, d := range plan.Diagnostics {
		typeName, _, _ := strings.Cut(d.Address, ".")
		id := kindOf[typeName] + "/" + spec.Member[string](state[d.Address].Attributes, "name")
		said[id] = append(said[id], d.Summary+"\n"+chartVersion.ReplaceAllString(d.Detail, ""))
	}
	if len(plan.OK().Actions) > 0 {
		t.Errorf("the plan changes %v", plan.Actions)
	}
	return said
}

// The sandbox, its migrations and the provider's plan share no code with this package but for the rules.
func TestTheReportAgreesWithTheUpgradeAndAPlan(t *testing.T) {
	t.Parallel()
	w := harness.New(t, sandbox.Options{Release: testenv.Baseline, Delays: sandbox.EvenDelays(sandbox.AtOnce)})
	storeRealSpecs(t, w)
	before := observe(t, w)
	for _, user := range []string{sandbox.Admin, sandbox.TenantView} {
		if own := run(t, w.Sandbox, user, testenv.Baseline); len(own.Applications)+len(own.Notes)+len(own.Unread) > 0 || own.Checked < len(before) {
			t.Errorf("to the cluster's own release, as %s:\n%s", user, own.Text())
		}
	}
	options := optionsFor(t, w.Sandbox.Kubeconfig(sandbox.Admin), next)
	options.Namespace = root
	report, err := Run(t.Context(), options)
	must(t, err)

	w.WriteFile("provider.tf", `provider "cozystack" {}`)
	_, err = adopt.Run(t.Context(), adopt.Options{Kubeconfig: w.Path("kubeconfig"), Namespace: root, Folder: w.Dir, Kinds: allKinds(), Progress: io.Discard})
	must(t, err)
	w.Apply().OK()
	saidBefore := planned(t, w)
	must(t, w.Sandbox.UseRelease(next))
	after, saidAfter := observe(t, w), planned(t, w)

	categories := map[Category]int{}
	for _, id := range slices.Sorted(maps.Keys(before)) {
		findings := report.findings(id)
		for _, f := range findings {
			categories[f.Category]++
		}
		t.Run(id, func(t *testing.T) {
			agreesWithTheSandbox(t, findings, before[id], after[id])
			agreesWithThePlan(t, findings, slices.DeleteFunc(saidAfter[id], func(text string) bool {
				// A warning is no news if only its advice, after the first sentence, differs.
				start, _, _ := strings.Cut(text, ". ")
				return slices.ContainsFunc(saidBefore[id], func(old string) bool { return strings.HasPrefix(old, start) })
			}))
		})
	}
	for _, category := range []Category{Refused, Ignored, DefaultMoves, Migration} {
		if categories[category] == 0 {
			t.Errorf("no finding is of the category %s, so its agreement is untested", category)
		}
	}

	var made, announced []string
	for id := range after {
		if _, existed := before[id]; !existed {
			made = append(made, strings.TrimPrefix(id, "KubernetesNodes/"))
		}
	}
	for line := range strings.Lines(report.Text()) {
		if _, pools, found := strings.Cut(line, "The pools: "); found {
			announced = append(announced, strings.Split(strings.TrimSuffix(pools, ".\n"), ", ")...)
		}
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(made)), slices.Sorted(slices.Values(announced))); diff != "" || made == nil {
		t.Errorf("the pools (-made +announced):\n%s", diff)
	}
}

func agreesWithTheSandbox(t *testing.T, findings []Finding, before, after observed) {
	has := func(category Category) bool {
		return slices.ContainsFunc(findings, func(f Finding) bool { return f.Category == category })
	}
	if !before.refused && after.refused != has(Refused) {
		t.Errorf("Helm refuses it: %t, but the findings are %q", after.refused, outline(findings))
	}
	if !spec.Identical(before.stored, after.stored) && !has(Migration) {
		t.Errorf("the upgrade stored %s over %s unannounced", spec.Encode(after.stored), spec.Encode(before.stored))
	}

	announced := map[string]Finding{}
	for _, f := range findings {
		if f.Category != DefaultMoves {
			continue
		}
		announced[f.Path.Key()] = f
		old, _ := f.Path.Get(before.live)
		fresh, _ := f.Path.Get(after.live)
		if sensitive := f.Old == nil && f.New == nil; spec.Identical(old, fresh) || !sensitive && !spec.Identical(spec.List{old, fresh}, spec.List{f.Old, f.New}) {
			t.Errorf("%s went from %v to %v, but the report says: %s", f.Attribute, old, fresh, f.Message)
		}
	}
	for node := range (*spec.Field)(nil).Walk(before.live) {
		_, isBlock := node.Value.(spec.Object)
		fresh, stays := node.Path.Get(after.live)
		_, isStored := node.Path.Get(after.stored)
		if _, found := announced[node.Path.Key()]; stays && !isBlock && !isStored && !found && !spec.Identical(node.Value, fresh) {
			t.Errorf("%v went from %v to %v unannounced", node.Path, node.Value, fresh)
		}
	}
}

// agreesWithThePlan takes what the plan says after the upgrade, and did not say before it.
func agreesWithThePlan(t *testing.T, findings []Finding, news []string) {
	mentions := func(text string, f Finding) bool {
		if f.Category == Rule {
			_, message, _ := strings.Cut(f.Message, " will refuse this: ")
			return strings.Contains(text, f.Message) || message != "" && strings.Contains(text, message)
		}
		return strings.Contains(text, f.Attribute) && f.Attribute != ""
	}
	for _, f := range findings {
		// An import names no default, and a plan knows nothing of a change that the platform makes.
		foreseen := f.Category == Refused || f.Category == Ignored && f.Severity != Info || f.Category == Rule && !strings.HasPrefix(f.Message, "Because its default")
		if foreseen && !slices.ContainsFunc(news, func(text string) bool { return mentions(text, f) }) {
			t.Errorf("the plan does not say: %s: %s\nIt says: %q", f.Attribute, f.Message, news)
		}
	}
	for _, text := range news {
		if !slices.ContainsFunc(findings, func(f Finding) bool { return mentions(text, f) }) {
			t.Errorf("the report has only %q, but the plan says: %s", outline(findings), text)
		}
	}
}

func TestTheLineThatPinsADefaultHoldsItThroughTheUpgrade(t *testing.T) {
	t.Parallel()
	w := harness.New(t, sandbox.Options{Release: testenv.Baseline})
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	const block = "resource \"cozystack_rabbitmq\" \"queue\" {\n name = \"queue\"\n %s\n}"
	w.Configure(fmt.Sprintf(block, "")).Apply().OK()
	moved := run(t, w.Sandbox, sandbox.TenantAdmin, next).findings("RabbitMQ/queue")
	if len(moved) != 1 || moved[0].Pin == nil || !moved[0].MayBePinned {
		t.Fatalf("got %+v", moved)
	}

	w.Configure(fmt.Sprintf(block, moved[0].Pin.Terraform)).Apply().OK()
	if left := run(t, w.Sandbox, sandbox.Admin, next).findings("RabbitMQ/queue"); left != nil {
		t.Errorf("after the pin: %+v", left)
	}
	must(t, w.Sandbox.UseRelease(next))
	w.WantStored("RabbitMQ", "queue", spec.Encode(moved[0].Pin.Spec))
}
