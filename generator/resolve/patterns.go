package resolve

import (
	"regexp"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// patterns returns those that a rule runs on in this kind. A shared rule skips
// the paths that the kind lacks. In the kind's own file they are mistakes.
func (r *kindResolver) patterns(rule *overrides.Rule, from inherited) []spec.Path {
	own := append([]spec.Path{rule.Each}, rule.Also...)
	if rule.Quantities != nil {
		own = quantities(r.recorded.Root, nil, rule.Quantities)
	}
	var patterns []spec.Path
	for _, outer := range from.patterns {
		for _, inner := range own {
			pattern := slices.Concat(outer, inner)
			at := slices.Concat(pattern, rule.At)
			if from.shared && exists(r.recorded.Root, at) ||
				!from.shared && r.checkPath(rule.Source, ruleName(rule), "each", pattern) && r.checkPath(rule.Source, ruleName(rule), "at", at) {
				patterns = append(patterns, pattern)
			}
		}
	}
	return patterns
}

// quantities returns the patterns of the quantities in field, which is at path, whose key matches.
func quantities(field *ledger.Field, path spec.Path, key *regexp.Regexp) []spec.Path {
	if field.Type == spec.TypeQuantity && key.MatchString(field.Key) {
		return []spec.Path{path}
	}
	if field.Elem != nil {
		return quantities(field.Elem, path.Child(spec.Wildcard), key)
	}
	var found []spec.Path
	for _, child := range field.Fields {
		found = append(found, quantities(child, path.Child(child.Key), key)...)
	}
	return found
}
