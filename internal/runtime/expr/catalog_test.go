package expr_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/schemas"
)

// chartSchemas holds each schema of the ledger under "release/kind".
var chartSchemas = sync.OnceValues(func() (map[string]*spec.Schema, error) {
	recorded, err := ledger.Load(schemas.FS)
	if err != nil {
		return nil, err
	}
	parsed := map[string]*spec.Schema{}
	names := recorded.Catalogs()
	for _, release := range recorded.Releases() {
		names = append(names, release.Name)
	}
	// Cases name this preview, which a real release will replace. The ledger then answers with that one.
	names = append(names, "v1.7")
	for _, name := range names {
		charts, err := recorded.Charts(name)
		if err != nil {
			return nil, err
		}
		for _, chart := range charts {
			if parsed[name+"/"+chart.Kind], err = spec.ParseSchema(chart.Schema); err != nil {
				return nil, err
			}
		}
	}
	return parsed, nil
})

// application is one input to the rules of a real kind.
type application struct {
	Kind, Release, Name, Namespace string
	Spec, Old, Parent              json.RawMessage
	// Others are the specs of applications, by namespace, kind and name.
	Others  json.RawMessage
	Destroy bool
	// Apps are whole applications by kind, and Lists other objects by plural. With either, any other
	// list is empty. Keys for cluster.within start with the namespace and a slash.
	Apps, Lists map[string][]json.RawMessage
	// Version is the one that the cluster shows a sign of. The default is what the schemas of Release show.
	Version string
	// Unreadable makes every list fail.
	Unreadable bool
	// Forbidden are the keys of Apps and Lists that the caller may not list.
	Forbidden []string
	// Status is that of the application before an update.
	Status json.RawMessage
}

type outcome struct {
	violations []expr.Violation
	satisfied  []*kind.Rule
	// repaired is set where the provider sends more than was written.
	repaired bool
}

// judge runs the rules as a plan does. A rule that cannot be evaluated fails the test.
func (a application) judge(t *testing.T) outcome {
	t.Helper()
	release := cmp.Or(a.Release, "v1.6.2")
	all, err := chartSchemas()
	schema := all[release+"/"+a.Kind]
	if schema == nil {
		t.Fatalf("no schema of %s in %s: %v", a.Kind, release, err)
	}
	release = testenv.Current(t, release)
	kinds := generated.Kinds()
	k := kinds[slices.IndexFunc(kinds, func(k *codec.Kind) bool { return k.Name == a.Kind })]
	object := func(text json.RawMessage) spec.Object { return decode(t, cmp.Or(string(text), "{}")).(spec.Object) }
	sent := func(text json.RawMessage) spec.Object {
		return schema.FillRequired(k.Spec().Merge(nil, object(text), nil))
	}

	in := expr.Input{Name: cmp.Or(a.Name, "demo"), Namespace: cmp.Or(a.Namespace, "tenant-test"), Prefix: k.Prefix, Written: sent(a.Spec)}
	in.Release, in.Spec = k.Prefix+in.Name, schema.HelmValues(in.Written)
	triggers := []kind.Trigger{kind.OnWrite, kind.OnCreate}
	if a.Old != nil {
		triggers, in.Old = []kind.Trigger{kind.OnUpdate}, schema.HelmValues(sent(a.Old))
		in.Status = object(a.Status)
	}
	if a.Destroy {
		triggers = []kind.Trigger{kind.OnDestroy}
	}
	if a.Parent != nil {
		in.Cluster = fakeCluster{"Kubernetes/a": object(a.Parent)}
	}
	if a.Others != nil {
		others := fakeCluster{}
		for key, other := range object(a.Others) {
			others[key] = other.(spec.Object)
		}
		in.Cluster = others
	}
	if a.Apps != nil || a.Lists != nil || a.Unreadable || a.Forbidden != nil {
		others, _ := in.Cluster.(fakeCluster)
		all := listingCluster{others, fakeLister{t: t, apps: a.Apps, lists: a.Lists, unreadable: a.Unreadable, forbidden: a.Forbidden}}
		in.Cluster, in.Finder, in.Lister = all, all, all
	}
	in.Version = func() (string, error) { return cmp.Or(a.Version, shownBy(all, release)), nil }
	rules := expr.NewRules(k.Rules)
	result := outcome{repaired: spec.Encode(in.Written) != spec.Encode(object(a.Spec))}
	for _, trigger := range triggers {
		satisfied, failures := rules.Audit(trigger, release, in)
		for _, failure := range failures {
			if !a.Unreadable && !strings.Contains(failure.Error(), api.ErrForbidden.Error()) {
				t.Errorf("%s %s: %v", a.Kind, a.Spec, failure)
			}
		}
		result.satisfied = append(result.satisfied, satisfied...)
		result.violations = append(result.violations, rules.Check(trigger, release, in)...)
	}
	return result
}

func (o outcome) refusals() []string {
	var ids []string
	for _, violation := range o.violations {
		if !violation.Rule.Warn {
			ids = append(ids, violation.Rule.ID)
		}
	}
	return ids
}

// ruleCase is an input with the ids of the rules that it breaks, and a text that their messages hold.
type ruleCase struct {
	application
	Breaks []string
	Says   string
}

// readRuleCases returns the cases of every file in testdata/rules, by kind.
func readRuleCases(t *testing.T) map[string][]ruleCase {
	t.Helper()
	names, err := filepath.Glob("testdata/rules/*.yaml")
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]ruleCase{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		var table map[string][]ruleCase
		if err := yaml.UnmarshalStrict(text, &table); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for kindName, cases := range table {
			all[kindName] = append(all[kindName], cases...)
		}
	}
	return all
}

func TestEveryRuleHasCases(t *testing.T) {
	table := readRuleCases(t)
	// The copies of a shared rule count as one.
	identity := func(rule *kind.Rule) string { return rule.ID + " " + rule.Require }
	broken, satisfied := map[string]bool{}, map[string]bool{}
	for name, cases := range table {
		for index, test := range cases {
			test.Kind = name
			result := test.judge(t)
			var ids []string
			var messages string
			for _, violation := range result.violations {
				if violation.Unread != nil {
					ids = append(ids, violation.Rule.ID+" unread")
					continue
				}
				ids, messages = append(ids, violation.Rule.ID), messages+violation.Message+"\n"
				broken[identity(violation.Rule)] = true
			}
			for _, rule := range result.satisfied {
				satisfied[identity(rule)] = true
			}
			slices.Sort(ids)
			if ids = slices.Compact(ids); !slices.Equal(ids, test.Breaks) {
				t.Errorf("%s case %d, %s: breaks %v, want %v", name, index+1, test.Spec, ids, test.Breaks)
			}
			if !strings.Contains(messages, test.Says) || strings.Contains(messages, "canary") {
				t.Errorf("%s case %d: want %q and no secret in:\n%s", name, index+1, test.Says, messages)
			}
		}
	}
	for _, k := range generated.Kinds() {
		for _, rule := range k.Rules {
			if !broken[identity(&rule)] {
				t.Errorf("%s: no case in testdata/rules breaks %s", k.Name, rule.ID)
			}
			if !satisfied[identity(&rule)] && rule.Require != "false" {
				t.Errorf("%s: no case in testdata/rules satisfies %s", k.Name, rule.ID)
			}
		}
	}
}

func TestAnUnchangedSpecHasNoUpdateWarnings(t *testing.T) {
	for _, k := range generated.Kinds() {
		for _, release := range k.Releases {
			unchanged := application{Kind: k.Name, Release: release.Name}
			unchanged.judge(t) // every write rule can be evaluated on the defaults
			unchanged.Old = json.RawMessage("{}")
			for _, violation := range unchanged.judge(t).violations {
				t.Errorf("%s in %s: %s", k.Name, release.Name, violation.Rule.ID)
			}
		}
	}
}

type sample struct {
	application
	ID, Source, Verdict, By, Rule string
}

func readSamples(t *testing.T, name string) []sample {
	t.Helper()
	text, err := os.ReadFile(testenv.Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	var samples []sample
	for line := range bytes.Lines(text) {
		var next sample
		if err := json.Unmarshal(line, &next); err != nil {
			t.Fatal(err)
		}
		samples = append(samples, next)
	}
	return samples
}

func TestRulesAgreeWithHelm(t *testing.T) {
	blamesChart := func(v expr.Violation) bool { return !v.Rule.Warn && v.Rule.RefusedBy == "" }
	counts := map[string]int{}
	for _, test := range readSamples(t, "charts/cases.jsonl") {
		if test.By == "schema" {
			continue
		}
		if test.Kind == "BootBox" {
			test.Namespace = "tenant-root"
		}
		result := test.judge(t)
		switch refusals := result.refusals(); {
		case test.Verdict == "accept" && refusals == nil:
			counts["accepted"]++
		case test.Verdict == "accept" && !slices.ContainsFunc(result.violations, blamesChart):
			t.Logf("%s: refused after Helm by %v", test.ID, refusals)
			counts["refused after Helm"]++
		case test.Verdict == "accept":
			t.Errorf("%s: the chart accepts what %v refuse", test.ID, refusals)
		case refusals != nil:
			counts["refused"]++
		case result.repaired && strings.HasSuffix(test.Rule, "/database-roles-required"):
			counts["repaired"]++
		default:
			t.Errorf("%s: nothing refuses or repairs it, and the chart fails on %s", test.ID, test.Rule)
		}
	}
	if t.Log(counts); counts["accepted"] == 0 || counts["refused"] == 0 {
		t.Error("the file gave no cases")
	}
}

func TestRulesAcceptUpstreamExamples(t *testing.T) {
	accepted := 0
	for _, test := range readSamples(t, "charts/real-specs.jsonl") {
		// Neither the kind nor this README's shape of subnets exists any more.
		if test.Kind == "VirtualMachine" || test.Source == "packages/apps/vpc/README.md" {
			continue
		}
		test.Namespace = "tenant-root"
		result := test.judge(t)
		negative := test.Kind == "Tenant" && test.Name == "foo-bar"
		// This name is too long for Keeper's pods, which upstream mended in v1.6.4.
		negative = negative || test.Kind == "ClickHouse" && test.Name == "clickhouse-restore"
		if refusals := result.refusals(); (refusals != nil) != negative {
			t.Errorf("%s %s of %s: refused by %v", test.Kind, test.Name, test.Source, refusals)
		} else if !negative {
			accepted++
		}
	}
	if t.Log("accepted:", accepted); accepted == 0 {
		t.Error("the file gave no examples")
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, k := range generated.Kinds() {
		text, ok := map[string]string{"Redis": `{}`, "Kubernetes": `{"nodeGroups": {"a": {"resources": {"cpu": 2, "memory": "4Gi"}}}}`}[k.Name]
		if !ok {
			continue
		}
		schema, rules := k.Spec().Schema(), expr.NewRules(k.Rules)
		written := schema.FillRequired(decode(b, text).(spec.Object))
		in := expr.Input{Name: "demo", Namespace: "tenant-a", Prefix: k.Prefix, Written: written, Spec: schema.HelmValues(written)}
		b.Run(k.Name, func(b *testing.B) {
			for b.Loop() {
				rules.Check(kind.OnWrite, "v1.6.2", in)
			}
		})
	}
}
