package expr

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Rules are the rules of one kind. They are safe for concurrent use.
type Rules struct {
	rules []kind.Rule
	// lets holds the bindings of each rule.
	lets [][]*binding
}

// Violation is one value that breaks one rule.
type Violation struct {
	Rule *kind.Rule
	// Path is the value that the diagnostic points at. The spec may not have it.
	Path    spec.Path
	Message string
	// Unchecked says that the spec is too large to evaluate the rule, so it may not be violated at all.
	Unchecked bool
	// Unread is what kept a [kind.Rule.GuardsData] rule from being evaluated, usually a failed read.
	Unread error
}

// NewRules prepares rules that passed [CheckRule]. It parses nothing.
func NewRules(rules []kind.Rule) *Rules {
	pool := map[kind.Binding][]*binding{}
	lets := make([][]*binding, len(rules))
	for index, rule := range rules {
		lets[index] = link(rule.Let, pool)
	}
	return &Rules{rules: rules, lets: lets}
}

// AnyRelease makes [Rules.Check] run the rules of all releases.
const AnyRelease = "*"

// Check runs the rules for one trigger and release, and returns the violations in the
// order of the rules. A rule that meets an unknown value, or a value of an unexpected
// type, reports nothing. Such input may still fail when the chart is installed.
// Only a rule that guards data reports that it met an error.
func (r *Rules) Check(trigger kind.Trigger, release string, in Input) []Violation {
	var violations []Violation
	r.run(trigger, release, &in, func(rule *kind.Rule, names scope, verdict ref.Val) {
		switch {
		case verdict == types.False:
			path := slices.Concat(names.target.path, rule.At)
			violations = append(violations, Violation{Rule: rule, Path: path, Message: message(rule, names)})
		case tooCostly(verdict):
			violations = append(violations, Violation{Rule: rule, Unchecked: true})
		case rule.GuardsData:
			if err := guardFailure(verdict); err != nil {
				path := slices.Concat(names.target.path, rule.At)
				violations = append(violations, Violation{Rule: rule, Path: path, Message: rule.Message, Unread: err})
			}
		}
	})
	return violations
}

// errUnexpectedForm stands in for CEL's own errors, which may quote a secret.
var errUnexpectedForm = errors.New("the spec, or an object that the rule reads, has an unexpected form")

// guardFailure returns why a rule that guards data has no verdict, or nil.
func guardFailure(verdict ref.Val) error {
	if failure, failed := verdict.(*types.Err); failed && !errors.As(failure, new(lookupError)) {
		return errUnexpectedForm
	}
	return failedRead(verdict)
}

// failedRead returns the error of the read that kept an expression from having a value, if any.
// "Not found" is an answer, not a failure: what is gone needs no protection.
func failedRead(value ref.Val) error {
	if failure, failed := value.(*types.Err); failed {
		if lookup, ok := errors.AsType[lookupError](failure); ok && !errors.Is(lookup, api.ErrNotFound) {
			return lookup.error
		}
	}
	return nil
}

// run reports the verdict of each rule that applies, on each of its targets.
func (r *Rules) run(trigger kind.Trigger, release string, in *Input, report func(*kind.Rule, scope, ref.Val)) {
	// Reads give other answers to the rules that guard data, so those share bindings only with each other.
	guarding := *in
	in.bound, guarding.bound, guarding.guardsData = map[*binding]ref.Val{}, map[*binding]ref.Val{}, true
	inputs := map[bool]*Input{false: in, true: &guarding}
	targets := map[string][]*target{}
	for index := range r.rules {
		rule := &r.rules[index]
		if rule.Trigger != trigger || rule.Releases != nil && release != AnyRelease && !slices.Contains(rule.Releases, release) {
			continue
		}
		for _, pattern := range append([]spec.Path{rule.Each}, rule.Also...) {
			id := strconv.FormatBool(rule.GuardsData) + strings.Join(pattern, "\x00")
			if _, ok := targets[id]; !ok {
				targets[id] = match(pattern, nil, in.Spec, "")
			}
			for _, target := range targets[id] {
				if target.self != nil || rule.Nulls {
					names := scope{inputs[rule.GuardsData], target, r.lets[index]}
					report(rule, names, evaluate(rule.Require, names))
				}
			}
		}
	}
}

func message(rule *kind.Rule, names scope) string {
	if rule.Detail == "" {
		return rule.Message
	}
	detail, _ := evaluate(rule.Detail, names).(types.String)
	return strings.TrimSpace(rule.Message + " " + string(detail))
}

// match finds the values that a pattern leads to from value, which is at path.
// key is what the last wildcard stood for.
func match(pattern, path spec.Path, value, key spec.Value) []*target {
	if len(pattern) == 0 {
		return []*target{{path: path, self: value, key: key, values: map[*binding]ref.Val{}}}
	}
	step, rest := pattern[0], pattern[1:]
	if step != spec.Wildcard {
		child, ok := spec.Path{step}.Get(value)
		if !ok {
			return nil
		}
		return match(rest, path.Child(step), child, key)
	}
	var targets []*target
	switch value := value.(type) {
	case spec.Object:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			targets = append(targets, match(rest, path.Child(name), value[name], name)...)
		}
	case spec.List:
		for index, item := range value {
			targets = append(targets, match(rest, path.Child(strconv.Itoa(index)), item, index)...)
		}
	}
	return targets
}
