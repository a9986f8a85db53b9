package rules

import (
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// union returns paths, followed by those of more that it lacks.
func union(paths []spec.Path, more ...spec.Path) []spec.Path {
	if len(more) == 0 {
		return paths
	}
	known := newPathSet(paths)
	paths = slices.Clip(paths)
	for _, at := range more {
		if !known[at.Key()] {
			paths, known[at.Key()] = append(paths, at), true
		}
	}
	return paths
}

// pathSet holds paths by their keys.
type pathSet map[string]bool

func newPathSet(paths []spec.Path) pathSet {
	set := make(pathSet, len(paths))
	for _, at := range paths {
		set[at.Key()] = true
	}
	return set
}

// covering returns the shortest path of the set at which, or below which, a path lies.
func (s pathSet) covering(at spec.Path) (spec.Path, bool) {
	for depth := range at {
		if s[at[:depth+1].Key()] {
			return at[:depth+1], true
		}
	}
	return nil, false
}

func (s pathSet) hasAll(paths []spec.Path) bool {
	return !slices.ContainsFunc(paths, func(at spec.Path) bool { return !s[at.Key()] })
}

func parentOf(at spec.Path) spec.Path { return at[:len(at)-1] }
