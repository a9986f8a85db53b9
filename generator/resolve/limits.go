package resolve

import (
	"reflect"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// widestLimits returns limits that pass whatever any release takes, or nil for none.
func widestLimits(field *ledger.Field) *spec.Limits {
	history := field.History
	limits := spec.Limits{Enum: choices(field)}
	if !slices.ContainsFunc(history, func(e ledger.Entry) bool { return e.Pattern == "" }) {
		for _, entry := range history {
			if !slices.Contains(limits.Patterns, entry.Pattern) {
				limits.Patterns = append(limits.Patterns, entry.Pattern)
			}
		}
	}
	bounds := field.Latest().Bounds()
	for _, entry := range history {
		bounds = bounds.Span(entry.Bounds())
	}
	limits.Minimum, limits.ExclusiveMinimum = bounds.Minimum.Limit, bounds.Minimum.Exclusive
	limits.Maximum, limits.ExclusiveMaximum = bounds.Maximum.Limit, bounds.Maximum.Exclusive
	limits.MinSize, limits.MaxSize = bounds.MinSize.Limit, bounds.MaxSize.Limit
	if reflect.ValueOf(limits).IsZero() {
		return nil
	}
	return &limits
}

// choices returns each value that a release allows, or nil if one allows all.
func choices(field *ledger.Field) []spec.Choice {
	var values []string
	releases := map[string][]string{}
	for _, entry := range field.History {
		if len(entry.Enum) == 0 {
			return nil
		}
		for _, value := range entry.Enum {
			if releases[value] == nil {
				values = append(values, value)
			}
			releases[value] = slices.Compact(append(releases[value], entry.Release))
		}
	}
	var choices []spec.Choice
	for _, value := range values {
		choices = append(choices, spec.Choice{Value: value, Releases: unlessAll(releases[value], field.Releases())})
	}
	return choices
}
