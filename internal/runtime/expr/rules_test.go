package expr_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func dotted(path string) spec.Path { return strings.Split(path, ".") }

func TestCheck(t *testing.T) {
	in := expr.Input{
		Name: "a",
		Spec: decode(t, `{"groups": {"z": {"n": 1}, "a": {"n": 2}, "late": "?"}, "list": [5, "?", 7], "later": "?", "none": null}`).(spec.Object),
		Old:  decode(t, `{"groups": {"a": {"n": 3}}}`).(spec.Object),
	}
	for name, test := range map[string]struct {
		rule kind.Rule
		want []string
	}{
		"whole spec":       {kind.Rule{Require: "!has(self.list)", At: dotted("x.y")}, []string{"[x y] no."}},
		"entries in order": {kind.Rule{Each: dotted("groups.*"), Require: "self.n > 2", At: dotted("n")}, []string{"[groups a n] no.", "[groups z n] no."}},
		"known key":        {kind.Rule{Each: dotted("groups.*"), Require: "key != 'late'"}, []string{"[groups late] no."}},
		"key of a parent":  {kind.Rule{Each: dotted("groups.*.n"), Require: "key != 'z'"}, []string{"[groups z n] no."}},
		"items":            {kind.Rule{Each: dotted("list.*"), Require: "self < 6", Detail: "string(key + 1)"}, []string{"[list 2] no. 3"}},
		"failing detail":   {kind.Rule{Require: "false", Detail: "spec.absent"}, []string{"[] no."}},
		"decided anyway":   {kind.Rule{Require: "spec.later && name == 'b'"}, []string{"[] no."}},
		"bindings": {kind.Rule{
			Let:  []kind.Binding{{Name: "unused", Value: "spec.absent"}, {Name: "n", Value: "self.n"}, {Name: "twice", Value: "n * 2"}},
			Each: dotted("groups.*"), Require: "twice < 4",
		}, []string{"[groups a] no."}},
		"old values":      {kind.Rule{Trigger: kind.OnUpdate, Each: dotted("groups.*.n"), Require: "self == oldSelf"}, []string{"[groups a n] no."}},
		"this release":    {kind.Rule{Require: "false", Releases: []string{"v1", "v2"}}, []string{"[] no."}},
		"another release": {rule: kind.Rule{Require: "false", Releases: []string{"v1"}}},
		"another trigger": {rule: kind.Rule{Trigger: kind.OnDestroy, Require: "false"}},
		"absent":          {rule: kind.Rule{Each: dotted("absent"), Require: "false"}},
		"null":            {rule: kind.Rule{Each: dotted("none"), Require: "false"}},
		"unknown entries": {rule: kind.Rule{Each: dotted("later.*"), Require: "false"}},
		"unknown value":   {rule: kind.Rule{Require: "isSet(spec.?later.?x)"}},
		"no cluster":      {rule: kind.Rule{Require: "has(cluster.app('K', name).x)"}},
		"error":           {rule: kind.Rule{Require: "spec.absent"}},
	} {
		t.Run(name, func(t *testing.T) {
			test.rule.Message = "no."
			if err := expr.CheckRule(test.rule); err != nil {
				t.Fatal(err)
			}
			rules := expr.NewRules([]kind.Rule{test.rule})
			var got []string
			for _, violation := range append(rules.Check(kind.OnWrite, "v2", in), rules.Check(kind.OnUpdate, "v2", in)...) {
				got = append(got, fmt.Sprint(violation.Path, " ", violation.Message))
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

type countingCluster struct {
	fakeCluster
	reads int
}

func (c *countingCluster) App(string, string) (spec.Object, error) {
	c.reads++
	return spec.Object{}, nil
}

func TestBindingsAreLazyAndShared(t *testing.T) {
	lets := []kind.Binding{{Name: "used", Value: "cluster.app('K', 'a')"}, {Name: "unused", Value: "cluster.app('K', 'b')"}}
	rule := kind.Rule{Let: lets, Require: "size(used) + size(used) > 0"}
	other := kind.Rule{Let: []kind.Binding{{Name: "first", Value: "1"}, lets[0]}, Require: "size(used) == first"}
	cluster := &countingCluster{}
	violations := expr.NewRules([]kind.Rule{rule, other}).Check(kind.OnWrite, "", expr.Input{Cluster: cluster})
	if len(violations) != 2 || cluster.reads != 1 {
		t.Errorf("got %d violations from %d reads, want 2 from 1", len(violations), cluster.reads)
	}
}

func TestEqualBindingsKeepTheirOwnInputs(t *testing.T) {
	rule := func(n string) kind.Rule {
		return kind.Rule{ID: n, Let: []kind.Binding{{Name: "n", Value: n}, {Name: "m", Value: "n"}}, Require: "m == 1"}
	}
	violations := expr.NewRules([]kind.Rule{rule("1"), rule("2")}).Check(kind.OnWrite, "", expr.Input{})
	if len(violations) != 1 || violations[0].Rule.ID != "2" {
		t.Errorf("got %v, want the second rule alone", violations)
	}
}

func TestTypeChecks(t *testing.T) {
	let := func(name, value string) []kind.Binding { return []kind.Binding{{Name: name, Value: value}} }
	for want, err := range map[string]error{
		"require: ERROR":                   expr.CheckRule(kind.Rule{Require: "name =="}),
		"require: gives string, not bool":  expr.CheckRule(kind.Rule{Require: "name"}),
		"detail: gives int, not string":    expr.CheckRule(kind.Rule{Require: "true", Detail: "1"}),
		"undeclared reference to 'old'":    expr.CheckRule(kind.Rule{Require: "old.x"}),
		"undeclared reference to 'status'": expr.CheckRule(kind.Rule{Require: "status.x"}),
		"invalid matches argument":         expr.CheckRule(kind.Rule{Require: "name.matches('(')"}),
		"let spec: the name is taken":      expr.CheckRule(kind.Rule{Let: let("spec", "1"), Require: "true"}),
		"let a: ERROR":                     expr.CheckRule(kind.Rule{Let: let("a", "a"), Require: "true"}),
		"no matching overload":             expr.CheckRule(kind.Rule{Let: let("a", "1"), Require: "a == name"}),
		"undeclared reference to 'self'":   expr.CheckOutput(kind.Output{Value: "self"}),
		"when: gives string, not bool":     expr.CheckOutput(kind.Output{When: "name", Value: "name"}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// With each binding's paths repeated for each use, this would need 2^64 of them.
func TestSpecPathsOfDeeplyNestedBindings(t *testing.T) {
	rule := kind.Rule{Let: []kind.Binding{{Name: "level0", Value: "spec.a + spec.b"}}}
	for level := 1; level <= 64; level++ {
		rule.Let = append(rule.Let, kind.Binding{Name: fmt.Sprint("level", level), Value: fmt.Sprintf("level%d + level%[1]d", level-1)})
	}
	if paths, err := expr.SpecPaths("level64 > 0", rule); err != nil || fmt.Sprint(paths) != "[[a] [b]]" {
		t.Errorf("got %v, %v", paths, err)
	}
}

func TestSpecPaths(t *testing.T) {
	rule := kind.Rule{Each: dotted("groups.*"), Let: []kind.Binding{
		{Name: "size", Value: "self.?size.orValue(spec.fallback)"}, {Name: "unused", Value: "spec.unused"},
	}}
	for source, want := range map[string]string{
		"has(old.a.b) && written.?c['d']":     "[[a b] [c d]]",
		"size.cpu":                            "[[fallback] [groups * size cpu]]",
		"spec.users[spec.owner].role":         "[[owner] [users * role]]",
		"spec.list.all(self, self.name)":      "[[list] [list * name]]",
		"spec.users.exists(k, v, k.x + v.y)":  "[[users] [users * y]]",
		"cel.bind(a, spec.a, [{'k': a.b}])":   "[[a] [a b]]",
		"cluster.app('K', spec.parent).other": "[[parent]]",
	} {
		if paths, err := expr.SpecPaths(source, rule); err != nil || fmt.Sprint(paths) != want {
			t.Errorf("%s: got %v, %v, want %s", source, paths, err, want)
		}
	}
}
