package expr

import (
	"slices"
	"testing"

	"cel.dev/cel-go/common/ast"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// The cost limit bounds one evaluation. A rule that is evaluated for each entry of a
// collection, and loops over a collection each time, takes quadratic time below that limit.
func TestNoRuleLoopsOverTheSpecForEachEntry(t *testing.T) {
	for _, k := range slices.Concat(generated.Kinds(), generated.Objects()) {
		for _, rule := range k.Rules {
			if !slices.ContainsFunc(append([]spec.Path{rule.Each}, rule.Also...), func(at spec.Path) bool { return slices.Contains(at, spec.Wildcard) }) {
				continue
			}
			// What is read through `self` has no place here, so only loops beyond the entry have one.
			root := reading{place: spec.Path{}}
			names := map[string]reading{"spec": root, "written": root, "old": root}
			check := func(source string, forEachEntry bool) reading {
				tree, err := parse(source)
				if err != nil {
					t.Fatal(err)
				}
				for _, loop := range ast.MatchDescendants(ast.NavigateAST(tree), ast.KindMatcher(ast.ComprehensionKind)) {
					if over := follow(loop.AsComprehension().IterRange(), names).place; forEachEntry && over != nil && !slices.Contains(over, spec.Wildcard) {
						t.Errorf("%s: rule %s loops over %v for each of %v", k.Name, rule.ID, over, rule.Each)
					}
				}
				return follow(tree.Expr(), names)
			}
			for _, let := range link(rule.Let, map[kind.Binding][]*binding{}) {
				names[let.Name] = check(let.Value, let.readsTarget)
			}
			check(rule.Require, true)
		}
	}
}

func TestABindingIsComputedOnceUnlessItReadsTheEntry(t *testing.T) {
	asked := 0
	in := Input{Spec: spec.Object{"names": spec.List{"a", "b", "c"}}, Version: func() (string, error) { asked++; return "v1.0.0", nil }}
	violations := NewRules([]kind.Rule{{
		Each: spec.Path{"names", spec.Wildcard},
		Let: []kind.Binding{
			{Name: "banned", Value: "cluster.atLeast('v1.0.0') ? 'b' : ''"},
			{Name: "entry", Value: "self"},
			{Name: "allowed", Value: "entry != banned"},
		},
		Require: "allowed",
	}}).Check(kind.OnWrite, AnyRelease, in)
	if asked != 1 || len(violations) != 1 || !slices.Equal(violations[0].Path, spec.Path{"names", "1"}) {
		t.Errorf("the version was read %d times, and the violations are %+v", asked, violations)
	}
}
