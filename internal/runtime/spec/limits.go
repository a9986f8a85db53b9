package spec

import (
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Choice returns the allowed value that equals value, or nil.
func (f *Field) Choice(value Value) *Choice {
	if f.Limits == nil {
		return nil
	}
	for index, choice := range f.Limits.Enum {
		if f.Equal(literal(choice.Value), value) {
			return &f.Limits.Enum[index]
		}
	}
	return nil
}

// Violation says which limit a value breaks, as the rest of a sentence that
// starts with the field's name. It never quotes the value.
func (f *Field) Violation(value Value) string {
	if writeOnly, ok := value.(WriteOnly); ok {
		value = writeOnly.Secret
	}
	limits := f.Limits
	if limits == nil || value == nil || value == (Unknown{}) {
		return ""
	}
	if len(limits.Enum) > 0 && Known(value) && f.Choice(value) == nil {
		choices := make([]string, len(limits.Enum))
		for index, choice := range limits.Enum {
			choices[index] = choice.Value
		}
		return "must be one of " + strings.Join(choices, ", ")
	}
	switch value := value.(type) {
	case string:
		matches := func(pattern string) bool { return compiled(pattern).MatchString(value) }
		if len(limits.Patterns) > 0 && !slices.ContainsFunc(limits.Patterns, matches) {
			if f.Type == TypeQuantity {
				return "must be a quantity, such as 2, 500m or 10Gi"
			}
			return "must match the pattern " + strings.Join(limits.Patterns, " or ")
		}
		return limits.sizeViolation(utf8.RuneCountInString(value), "characters")
	case List:
		return limits.sizeViolation(len(value), "items")
	case Object:
		return limits.sizeViolation(len(value), "entries")
	case json.Number:
		return limits.boundViolation(value)
	}
	return ""
}

func (l *Limits) sizeViolation(size int, unit string) string {
	if least, err := l.MinSize.Int64(); err == nil && int64(size) < least {
		return fmt.Sprintf("must have at least %d %s", least, unit)
	}
	if most, err := l.MaxSize.Int64(); err == nil && int64(size) > most {
		return fmt.Sprintf("must have at most %d %s", most, unit)
	}
	return ""
}

func (l *Limits) boundViolation(value json.Number) string {
	below, hasMinimum := compareNumbers(value, l.Minimum)
	above, hasMaximum := compareNumbers(value, l.Maximum)
	switch {
	case hasMinimum && l.ExclusiveMinimum && below <= 0:
		return "must be more than " + l.Minimum.String()
	case hasMinimum && below < 0:
		return "must be at least " + l.Minimum.String()
	case hasMaximum && l.ExclusiveMaximum && above >= 0:
		return "must be less than " + l.Maximum.String()
	case hasMaximum && above > 0:
		return "must be at most " + l.Maximum.String()
	}
	return ""
}

func compareNumbers(a, b json.Number) (order int, ok bool) {
	x, _, errA := big.ParseFloat(a.String(), 10, numberPrecision, big.ToNearestEven)
	y, _, errB := big.ParseFloat(b.String(), 10, numberPrecision, big.ToNearestEven)
	if errA != nil || errB != nil {
		return 0, false
	}
	return x.Cmp(y), true
}

var patterns sync.Map

func compiled(pattern string) *regexp.Regexp {
	cached, ok := patterns.Load(pattern)
	if !ok {
		cached, _ = patterns.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return cached.(*regexp.Regexp)
}
