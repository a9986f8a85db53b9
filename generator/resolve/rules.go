package resolve

import (
	"cmp"
	"maps"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/markdown"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// inherited is what a rule takes from the file, and from the use that led to it.
type inherited struct {
	// patterns has the empty path for a rule on the whole spec.
	patterns []spec.Path
	let      []kind.Binding
	releases []string
	// shared rules skip a kind that lacks their paths or releases.
	shared bool
	// use is the rule that pulled in the set, if any.
	use *overrides.Rule
}

// rules returns the shared rules, then the kind's own.
func (r *kindResolver) rules() []kind.Rule {
	releases, whole := r.recorded.Releases(), []spec.Path{nil}
	rules := slices.Concat(
		r.expand(r.common.Rules, inherited{patterns: whole, releases: releases, shared: true}),
		r.expand(r.file.Rules, inherited{patterns: whole, releases: releases, let: r.file.Let}),
	)
	r.checkClaims(r.file.Rules, r.recorded)
	for _, binding := range r.file.Let {
		if !slices.Contains(r.jobBindings(), binding) && !slices.ContainsFunc(rules, func(rule kind.Rule) bool { return slices.Contains(rule.Let, binding) }) {
			r.notes.Addf(r.file.File, 0, "let "+binding.Name, "no rule uses it, so it is not checked")
		}
	}
	return rules
}

func (r *kindResolver) expand(written []*overrides.Rule, from inherited) []kind.Rule {
	var rules []kind.Rule
	for _, rule := range written {
		next := from
		next.patterns = r.patterns(rule, from)
		next.let = slices.Concat(from.let, rule.Let)
		next.releases = r.between(rule, from.releases)
		if !r.applies(rule, next) {
			continue
		}
		if rule.Use != "" {
			rules = append(rules, r.expandSet(rule, next)...)
		} else {
			rules = append(rules, r.compile(rule, next))
			r.addLimitation(rule, next)
		}
		r.used[rule] = true
	}
	return rules
}

// whenName is the binding that holds the condition of a use.
const whenName = "inUse"

func (r *kindResolver) expandSet(use *overrides.Rule, from inherited) []kind.Rule {
	set := r.common.RuleSets[use.Use]
	switch {
	case set == nil:
		r.failAt(use.Source, use.Use, "no such rule set%s", naming.Hint(use.Use, slices.Collect(maps.Keys(r.common.RuleSets))))
	case from.use != nil:
		r.failAt(use.Source, use.Use, "a rule set cannot use another")
	default:
		from.use, from.let = use, slices.Concat(from.let, set.Let)
		if use.When != "" {
			from.let = append(from.let, kind.Binding{Name: whenName, Value: use.When})
		}
		return r.expand(set.Rules, from)
	}
	return nil
}

// applies reports whether the kind has a rule's paths and releases. Where its
// own file asks for releases that it cannot have, that is a mistake.
func (r *kindResolver) applies(rule *overrides.Rule, from inherited) bool {
	if len(from.patterns) == 0 || from.shared {
		return len(from.patterns) > 0 && len(from.releases) > 0
	}
	switch {
	case len(from.releases) > 0:
	case from.use != nil || len(r.recorded.Sources) == 0:
		// A set may span more releases than a kind, and a retired kind has none.
	case r.ledger.Retired(rule.Since) || r.ledger.Retired(rule.Until):
		r.notes.Addf(rule.File, rule.Line, ruleName(rule), "only a retired preview had this rule")
	default:
		r.failAt(rule.Source, ruleName(rule), "since and until leave no release that has %s", r.recorded.Name)
	}
	return len(from.releases) > 0
}

func (r *kindResolver) compile(written *overrides.Rule, from inherited) kind.Rule {
	rule := written.Rule
	rule.Each, rule.Also, rule.Message = from.patterns[0], nil, markdown.OneLine(rule.Message)
	rule.Also = append(rule.Also, from.patterns[1:]...)
	if from.use != nil && from.use.When != "" {
		rule.Require = "!" + whenName + " || (" + rule.Require + ")"
	}
	if from.use != nil && rule.Trigger == kind.OnWrite {
		rule.Trigger = from.use.Trigger
		refuses := written.Refuse || rule.GuardsData
		rule.Warn = rule.Warn || !refuses && (rule.Trigger == kind.OnUpdate || rule.Trigger == kind.OnDestroy)
	}
	if from.use != nil && from.use.Refuse {
		rule.Warn = false
	}
	if rule.Warn && rule.Title == "" && !r.used[written] {
		r.notes.Addf(written.File, written.Line, rule.ID, "it warns and has no title, so it gets a general one")
	}
	rule.Let = r.needed(from.let, rule.Require, rule.Detail)
	rule.Releases = unlessAll(from.releases, r.recorded.Releases())
	// A shared rule is the same for every kind, so once is enough.
	if !from.shared || !r.used[written] {
		if err := expr.CheckRule(rule); err != nil {
			r.failAt(written.Source, rule.ID, "%v", err)
		}
	}
	for _, pattern := range from.patterns {
		r.checkReads(written.Source, rule.ID, kind.Rule{Each: pattern, Let: rule.Let}, rule.Require, rule.Detail)
	}
	return rule
}

// checkReads reports a misspelt field in an expression. The type checker sees
// the spec as a map, and the expression would stay silent for good.
func (r *kindResolver) checkReads(source overrides.Source, place string, rule kind.Rule, expressions ...string) {
	for _, expression := range expressions {
		paths, _ := expr.SpecPaths(expression, rule) // The type check reports what does not parse.
		for _, path := range paths {
			// A loop may run over a value that has no children.
			if len(path) > 0 && path[len(path)-1] == spec.Wildcard {
				path = path[:len(path)-1]
			}
			r.checkPath(source, place, "expression", path)
		}
	}
}

func ruleName(rule *overrides.Rule) string {
	return cmp.Or(rule.ID, rule.Use)
}
