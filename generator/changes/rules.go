package changes

import (
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// kindRules each watch one name of a kind.
var kindRules = []struct {
	id       string
	name     func(*chart.Chart) string
	breaking bool
}{
	{"kind-changed", func(c *chart.Chart) string { return c.Kind }, true},
	{"plural-changed", func(c *chart.Chart) string { return c.Plural }, true},
	{"singular-changed", func(c *chart.Chart) string { return c.Singular }, false},
	{"prefix-changed", func(c *chart.Chart) string { return c.Prefix }, true},
	{"version-changed", func(c *chart.Chart) string { return c.Version }, false},
	{"scope-changed", scope, true},
}

func scope(c *chart.Chart) string {
	if c.ClusterScoped {
		return "Cluster"
	}
	return "Namespaced"
}

// fieldRules compare a field that keeps its attribute. Between them they
// notice a change of any fact.
var fieldRules = []struct {
	id    string
	check func(old, now chart.Facts) (Change, bool)
}{
	{"retyped", retyped},
	{"now-required", nowRequired},
	{"no-longer-required", opposite(nowRequired)},
	{"default-changed", defaultChanged},
	{"enum-widened", opposite(enumNarrowed)},
	{"enum-narrowed", enumNarrowed},
	{"bounds-tightened", boundsTightened},
	{"bounds-loosened", opposite(boundsTightened)},
	{"pattern-changed", patternChanged},
	{"now-immutable", nowImmutable},
	{"no-longer-immutable", opposite(nowImmutable)},
	{"now-deprecated", nowDeprecated},
	{"no-longer-deprecated", opposite(nowDeprecated)},
	{"now-secret", nowSecret},
	{"other-keys-changed", otherKeysChanged},
}

// opposite finds the undoing of what a rule finds, which breaks nobody.
func opposite(rule func(old, now chart.Facts) (Change, bool)) func(old, now chart.Facts) (Change, bool) {
	return func(old, now chart.Facts) (Change, bool) {
		change, found := rule(now, old)
		return Change{Old: change.New, New: change.Old}, found
	}
}

func retyped(old, now chart.Facts) (Change, bool) {
	narrowed := old.Type != now.Type && now.Type == spec.TypeQuantity || lost(old.Accepts, now.Accepts)
	return Change{Old: ownType(old), New: ownType(now), Breaking: narrowed}, ownType(old) != ownType(now)
}

// lost reports whether a list of what is allowed, where nil allows all, lost anything.
func lost(old, now []string) bool {
	return now != nil && (old == nil || slices.ContainsFunc(old, func(value string) bool { return !slices.Contains(now, value) }))
}

// needed reports whether the user must set a field: the server fills in one that has a default.
func needed(f chart.Facts) bool { return f.Required && f.Default == "" }

func nowRequired(old, now chart.Facts) (Change, bool) {
	return Change{Breaking: needed(now)}, now.Required && !old.Required || needed(now) && !needed(old)
}

// defaultChanged breaks users because nothing is pinned: an unset field follows its default.
func defaultChanged(old, now chart.Facts) (Change, bool) {
	before, _ := spec.Decode([]byte(old.Default)) // nil where there is no default
	after, _ := spec.Decode([]byte(now.Default))
	return Change{Old: old.Default, New: now.Default, Breaking: true}, !spec.Identical(before, after)
}

func enumNarrowed(old, now chart.Facts) (Change, bool) {
	return Change{Old: strings.Join(old.Enum, " "), New: strings.Join(now.Enum, " "), Breaking: true}, lost(old.Enum, now.Enum)
}

func boundsTightened(old, now chart.Facts) (Change, bool) {
	before, after := old.Bounds(), now.Bounds()
	tightened := after.Span(before) != after
	return Change{Old: formatBounds(before), New: formatBounds(after), Breaking: true}, tightened
}

// patternChanged cannot tell whether a new pattern is wider, so it assumes not.
func patternChanged(old, now chart.Facts) (Change, bool) {
	before, after := ownPattern(old), ownPattern(now)
	return Change{Old: before, New: after, Breaking: after != ""}, before != after
}

func ownPattern(f chart.Facts) string {
	if f.Type == spec.TypeQuantity {
		return ""
	}
	return f.Pattern
}

func nowImmutable(old, now chart.Facts) (Change, bool) {
	return Change{Breaking: true}, now.Immutable && !old.Immutable
}

func nowDeprecated(old, now chart.Facts) (Change, bool) {
	return Change{}, now.Deprecated && !old.Deprecated
}

// nowSecret breaks an output that passes the value on. It has no opposite, since the ledger never drops a mark that has taken effect.
func nowSecret(old, now chart.Facts) (Change, bool) {
	return Change{Breaking: true}, now.Secret && !old.Secret
}

func otherKeysChanged(old, now chart.Facts) (Change, bool) {
	return Change{Old: otherKeys(old), New: otherKeys(now), Breaking: now.Closed}, otherKeys(old) != otherKeys(now)
}

func otherKeys(f chart.Facts) string {
	switch {
	case f.Open:
		return "allowed"
	case f.Closed:
		return "refused"
	}
	return "ignored"
}

func formatBounds(b chart.Bounds) string {
	var parts []string
	add := func(comparison string, bound chart.Bound) {
		if !bound.Exclusive {
			comparison += "="
		}
		if bound.Limit != "" {
			parts = append(parts, comparison+" "+bound.Limit.String())
		}
	}
	add(">", b.Minimum)
	add("<", b.Maximum)
	add("size >", b.MinSize)
	add("size <", b.MaxSize)
	return strings.Join(parts, ", ")
}
