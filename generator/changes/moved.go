package changes

import (
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/naming"
)

// mostCandidates keeps a common key, such as "enabled", from flooding a report.
const mostCandidates = 3

// whereabouts guesses where a removed field went: to a new field of its own
// kind, or to any place in a kind that is named after it.
func whereabouts(gone field, added []field, charts []chart.Chart) []string {
	var places []field
	for _, f := range added {
		if f.kind == gone.kind {
			places = append(places, f)
		}
	}
	for i, c := range charts {
		if c.Group == "" && !isOrdinary(gone.kind) && c.Kind != gone.kind && (strings.HasPrefix(c.Kind, gone.kind) || strings.HasPrefix(gone.kind, c.Kind)) {
			places = append(places, rootOf(&charts[i]).all()...)
		}
	}
	var candidates []string
	for _, f := range places {
		if len(candidates) < mostCandidates && !f.element && (sameName(gone, f) || sameFields(gone, f) || likeSibling(gone, f)) {
			candidates = append(candidates, strings.TrimSpace(f.kind+" "+f.place))
		}
	}
	return candidates
}

func sameName(gone, f field) bool {
	return gone.Shape() == f.Shape() && slices.Equal(naming.Words(gone.key()), naming.Words(f.key()))
}

// sameFields reports whether most of a removed block's keys, and at least two, are in f.
func sameFields(gone, f field) bool {
	keys, shared := innermost(gone.Node).Properties, 0
	for key := range keys {
		if innermost(f.Node).Properties[key] != nil {
			shared++
		}
	}
	return shared >= 2 && shared*2 > len(keys)
}

// likeSibling reports whether f stands beside a removed field, has its shape,
// and shares a word of its name or a default that is more than a blank.
func likeSibling(gone, f field) bool {
	last := len(gone.path) - 1
	if f.kind != gone.kind || f.Shape() != gone.Shape() || len(f.path) != len(gone.path) || !f.path.HasPrefix(gone.path[:last]) {
		return false
	}
	blank := slices.Contains([]string{"", `""`, "{}", "[]", "0", "false", "true", "null"}, gone.Default)
	return !blank && gone.Default == f.Default || slices.ContainsFunc(stems(gone.key()), func(stem string) bool {
		return slices.Contains(stems(f.key()), stem)
	})
}

func stems(key string) []string {
	all := naming.Words(key)
	for i, word := range all {
		all[i] = strings.TrimSuffix(word, "s")
	}
	return all
}
