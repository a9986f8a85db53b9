package pipeline

import (
	"cmp"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/problem"
)

// refuseMovedPreview reports the rules that name a preview which a fold has moved past the release that followed it.
// They held for that release, and would stop: a name such as main does not say which of its states it means.
func refuseMovedPreview(set *overrides.Set, preview, successor string, problems *problem.List) {
	if set == nil {
		return
	}
	rules := slices.Clone(set.Common.Rules)
	for _, shared := range set.Common.RuleSets {
		rules = append(rules, shared.Rules...)
	}
	for _, file := range set.Kinds {
		rules = append(rules, file.Rules...)
	}
	for _, rule := range rules {
		if rule.Since == preview || slices.Contains(rule.Except, preview) {
			problems.Addf(rule.File, rule.Line, cmp.Or(rule.ID, rule.Use),
				"it names %[1]s, which now comes after %[2]s, so what it says would no longer hold for %[2]s: name releases in place of %[1]s", preview, successor)
		}
	}
	refuseMovedPreview(set.Objects, preview, successor, problems)
}
