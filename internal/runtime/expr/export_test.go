package expr

import (
	"fmt"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
)

// Audit returns what Check is silent about: the rules that the input
// satisfies, and the errors of those that cannot be evaluated.
func (r *Rules) Audit(trigger kind.Trigger, release string, in Input) (satisfied []*kind.Rule, failures []error) {
	r.run(trigger, release, &in, func(rule *kind.Rule, names scope, verdict ref.Val) {
		if verdict == types.True {
			satisfied = append(satisfied, rule)
			return
		}
		want := types.BoolType
		if verdict == types.False && rule.Detail != "" {
			verdict, want = evaluate(rule.Detail, names), types.StringType
		}
		if verdict.Type() != want && !types.IsUnknown(verdict) {
			failures = append(failures, fmt.Errorf("%s at %v: %v", rule.ID, names.target.path, verdict))
		}
	})
	return satisfied, failures
}
