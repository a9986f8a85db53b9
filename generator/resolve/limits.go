package resolve

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/spec"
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
	limits.Minimum, limits.ExclusiveMinimum = widest(history, lower, func(e ledger.Entry) (json.Number, bool) { return e.Minimum, e.ExclusiveMinimum })
	limits.Maximum, limits.ExclusiveMaximum = widest(history, upper, func(e ledger.Entry) (json.Number, bool) { return e.Maximum, e.ExclusiveMaximum })
	limits.MinSize, _ = widest(history, lower, func(e ledger.Entry) (json.Number, bool) { return e.MinSize, false })
	limits.MaxSize, _ = widest(history, upper, func(e ledger.Entry) (json.Number, bool) { return e.MaxSize, false })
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

// The directions in which a bound widens.
const (
	lower = -1
	upper = +1
)

// widest returns the loosest bound, which is none if any release has none.
func widest(history []ledger.Entry, direction int, bound func(ledger.Entry) (json.Number, bool)) (limit json.Number, exclusive bool) {
	for _, entry := range history {
		next, nextExclusive := bound(entry)
		if next == "" {
			return "", false
		}
		if order := compare(next, limit); limit == "" || order == direction || order == 0 && !nextExclusive {
			limit, exclusive = next, nextExclusive
		}
	}
	return limit, exclusive
}

// compare is exact for integers, which float64 is not beyond 2^53.
func compare(a, b json.Number) int {
	floatA, _ := a.Float64()
	floatB, _ := b.Float64()
	intA, errA := a.Int64()
	intB, errB := b.Int64()
	if errA == nil && errB == nil {
		return cmp.Compare(intA, intB)
	}
	return cmp.Compare(floatA, floatB)
}
