package lint

import (
	"github.com/hashicorp/hcl/v2"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// collection is an object, map or list that one place in a module makes.
type collection struct {
	isList  bool
	entries []entry
}

type entry struct {
	// key is a name or an index, or the wildcard if only evaluation could tell.
	key string
	// written is where a name stands.
	written *hcl.Range
	value   candidates
}

// candidates are the collections that a value may be. Each is there once, so
// there are never more than the module has places, however many ways lead to them.
type candidates []*collection

func union(all ...candidates) (result candidates) {
	seen := map[*collection]bool{}
	for _, some := range all {
		for _, c := range some {
			if !seen[c] {
				seen[c], result = true, append(result, c)
			}
		}
	}
	return result
}

func listOf(element candidates) candidates {
	return candidates{{isList: true, entries: []entry{{key: spec.Wildcard, value: element}}}}
}

func mapOf(element candidates) candidates {
	return candidates{{entries: []entry{{key: spec.Wildcard, value: element}}}}
}

// at returns what is sure to be at a path, whose wildcards match every key.
func (all candidates) at(path ...string) candidates {
	for _, step := range path {
		var values []candidates
		for _, c := range all {
			for _, e := range c.entries {
				if step == spec.Wildcard || e.key == step {
					values = append(values, e.value)
				}
			}
		}
		all = union(values...)
	}
	return all
}

func (all candidates) elements() candidates { return all.at(spec.Wildcard) }

// leaves returns what lists hold at any depth, lists aside.
func (all candidates) leaves() (result candidates) {
	seen := map[*collection]bool{}
	for pending := all.elements(); len(pending) > 0; pending = pending[1:] {
		switch c := pending[0]; {
		case seen[c]:
		case c.isList:
			seen[c], pending = true, append(pending, candidates{c}.elements()...)
		default:
			seen[c], result = true, append(result, c)
		}
	}
	return result
}
