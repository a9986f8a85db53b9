package spec

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
	"k8s.io/apimachinery/pkg/api/resource"
)

// Identical reports whether two values are the same JSON. Numbers compare as
// float64, because that is all that survives in the server's replies.
func Identical(a, b Value) bool {
	return (*Field)(nil).Equal(a, b)
}

// Equal reports whether two values of the field mean the same to a chart.
// An unknown value equals nothing.
func (f *Field) Equal(a, b Value) bool {
	if f != nil && (f.Type == TypeIntOrString || f.Type == TypeQuantity) {
		x, aScalar := scalarText(a)
		y, bScalar := scalarText(b)
		if aScalar && bScalar && (x == y || f.Type == TypeQuantity && sameQuantity(x, y)) {
			return true
		}
	}
	a, b = quoted(f, a), quoted(f, b)
	switch a := a.(type) {
	case Unknown:
		return false
	case WriteOnly:
		b, ok := b.(WriteOnly)
		return ok && Identical(a.Version, b.Version)
	case string:
		// Terraform composes the characters of every string that it is given.
		b, ok := b.(string)
		return ok && (a == b || norm.NFC.String(a) == norm.NFC.String(b))
	case json.Number:
		b, ok := b.(json.Number)
		return ok && (a == b || sameFloat(a, b))
	case Object:
		b, ok := b.(Object)
		if !ok || len(a) != len(b) {
			return false
		}
		for key, x := range a {
			if y, ok := b[key]; !ok || !f.Child(key, x).Equal(x, y) {
				return false
			}
		}
		return true
	case List:
		b, ok := b.(List)
		return ok && slices.EqualFunc(a, b, func(x, y Value) bool { return f.Child("", x).Equal(x, y) })
	}
	return a == b
}

func scalarText(value Value) (string, bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case json.Number:
		if number, err := value.Float64(); err == nil && strings.ContainsAny(value.String(), "eE") {
			return strconv.FormatFloat(number, 'f', -1, 64), true
		}
		return value.String(), true
	}
	return "", false
}

func sameFloat(a, b json.Number) bool {
	x, errA := a.Float64()
	y, errB := b.Float64()
	return errA == nil && errB == nil && x == y
}

// hugeExponent matches quantities that apimachinery would take minutes to expand.
var hugeExponent = regexp.MustCompile(`[eE][+-]?[0-9]{4,}`)

func sameQuantity(a, b string) bool {
	if hugeExponent.MatchString(a) || hugeExponent.MatchString(b) {
		return false
	}
	x, errA := resource.ParseQuantity(a)
	y, errB := resource.ParseQuantity(b)
	return errA == nil && errB == nil && x.Cmp(y) == 0
}
