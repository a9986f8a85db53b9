package resolve

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// entries are the field overrides of one file, with a record of which have matched.
type entries struct {
	all     []*overrides.Field
	byPlace map[string]*overrides.Field
	// longest is the most steps in any path.
	longest int
	matched map[*overrides.Field]bool
}

func newEntries(fields []*overrides.Field) *entries {
	e := &entries{all: fields, byPlace: map[string]*overrides.Field{}, matched: map[*overrides.Field]bool{}}
	for _, entry := range fields {
		e.byPlace[entry.Place()] = entry
		e.longest = max(e.longest, len(entry.Path))
	}
	return e
}

// match returns the entries for a field at path, the most specific last.
func (e *entries) match(path spec.Path, field *ledger.Field) []*overrides.Field {
	if len(path) > e.longest {
		return nil
	}
	var found []*overrides.Field
	for _, shape := range slices.Compact([]string{"", outerShape(field), field.Shape()}) {
		if entry := e.byPlace[(&overrides.Field{Path: path, Shape: shape}).Place()]; entry != nil {
			e.matched[entry] = true
			found = append(found, entry)
		}
	}
	return found
}

// matchSuffixes returns the entries for each end of path, the longest last.
func (e *entries) matchSuffixes(path spec.Path, field *ledger.Field) []*overrides.Field {
	var found []*overrides.Field
	for length := range min(len(path), e.longest) {
		found = append(found, e.match(path[len(path)-length-1:], field)...)
	}
	return found
}

func (e *entries) unmatched() []*overrides.Field {
	return slices.DeleteFunc(slices.Clone(e.all), func(entry *overrides.Field) bool { return e.matched[entry] })
}

// outerShape is a field's shape without that of its elements.
func outerShape(field *ledger.Field) string {
	return chart.Shape(field.Type, "")
}

// merge gives each key the value of the last entry that has it. The source is
// that of the last entry that changes behaviour, which is the one to blame.
func merge(matches []*overrides.Field) overrides.Field {
	var m overrides.Field
	for _, e := range matches {
		if e.Reason != "" {
			m.Source, m.Reason = e.Source, e.Reason
		}
		m.Description = cmp.Or(e.Description, m.Description)
		m.Allowed = cmp.Or(e.Allowed, m.Allowed)
		if e.WarnOnRemove != "" {
			m.WarnOnRemove, m.RemovalTitle = e.WarnOnRemove, e.RemovalTitle
		}
		m.Quote = cmp.Or(e.Quote, m.Quote)
		m.ReplacedBy = cmp.Or(e.ReplacedBy, m.ReplacedBy)
		m.Fill = cmp.Or(e.Fill, m.Fill)
		m.Omit = cmp.Or(e.Omit, m.Omit)
		m.ThreeState = cmp.Or(e.ThreeState, m.ThreeState)
		m.JSON = cmp.Or(e.JSON, m.JSON)
		m.Marker = cmp.Or(e.Marker, m.Marker)
		m.Replace = cmp.Or(e.Replace, m.Replace)
		m.Sensitive = cmp.Or(e.Sensitive, m.Sensitive)
		if e.Rename != "" {
			m.Rename, m.Shape = e.Rename, e.Shape
		}
	}
	return m
}

// nearestPath hints at the path that an entry was meant to have. A length other
// than zero compares the ends of paths.
func nearestPath(entry *overrides.Field, length int, kinds ...*ledger.Kind) string {
	var candidates, shapes []string
	var visit func(path spec.Path, field *ledger.Field)
	visit = func(path spec.Path, field *ledger.Field) {
		if len(path) >= max(length, 1) {
			candidate := overrides.Field{Path: path[len(path)-cmp.Or(length, len(path)):]}
			if entry.Shape != "" {
				candidate.Shape = field.Shape()
			}
			candidates = append(candidates, candidate.Place())
			if slices.Equal(candidate.Path, entry.Path) {
				shapes = append(shapes, candidate.Place())
			}
		}
		for _, child := range field.Fields {
			visit(path.Child(child.Key), child)
		}
		if field.Elem != nil {
			visit(path.Child(spec.Wildcard), field.Elem)
		}
	}
	for _, recorded := range kinds {
		visit(nil, recorded.Root)
	}
	return cmp.Or(naming.Hint(entry.Place(), shapes), naming.Hint(entry.Place(), candidates))
}

// exists reports whether some release can hold a value at a pattern.
func exists(field *ledger.Field, pattern spec.Path) bool {
	if len(pattern) == 0 || field.Type == spec.TypeJSON {
		return true
	}
	step, rest := pattern[0], pattern[1:]
	if field.Elem != nil {
		_, err := strconv.ParseUint(step, 10, 0)
		return (field.Type == spec.TypeMap || step == spec.Wildcard || err == nil) && exists(field.Elem, rest)
	}
	return slices.ContainsFunc(field.Fields, func(child *ledger.Field) bool {
		return (child.Key == step || step == spec.Wildcard) && exists(child, rest)
	})
}

// checkPath reports a pattern that leads nowhere. Key is the one that holds it.
func (r *kindResolver) checkPath(source overrides.Source, place, key string, pattern spec.Path) bool {
	found := exists(r.recorded.Root, pattern)
	if !found {
		r.failAt(source, place, "%s: %s has no field %s%s", key, r.recorded.Name,
			overrides.FormatPath(pattern), nearestPath(&overrides.Field{Path: pattern}, 0, r.recorded))
	}
	return found
}
