package rules

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// merge is the three-way merge of one part of an object: its spec, or its labels and annotations.
type merge struct {
	fields *spec.Field
	// names spells paths as the configuration does.
	names   *spec.Field
	schema  *spec.Schema
	secrets spec.Secrets

	// prior and planned are what state and configuration set. live is nil where it could not be read.
	prior, planned, live spec.Object
	// before is what is stored now, and after is what the write stores.
	before, after spec.Object
	losses        []loss
}

// loss is a stored value that a write removes or overwrites.
type loss struct {
	spec.Loss
	// unowned are the paths in it that state does not hold, so that no diff shows them.
	unowned []spec.Path
}

// findLosses is the one answer to what a write loses, be it an update, the first
// one after an import, or an adoption. unowned are the stored paths that state does not hold.
func (m *merge) findLosses(unowned []spec.Path) {
	found := m.fields.Losses(m.before, m.after)
	m.losses = make([]loss, len(found))
	byPath, isUnowned := map[string]*loss{}, newPathSet(unowned)
	for index, each := range found {
		m.losses[index].Loss, byPath[each.Path.Key()] = each, &m.losses[index]
		if at, ok := isUnowned.covering(each.Path); ok {
			m.losses[index].unowned = []spec.Path{at}
		}
	}
	// What lies inside a lost value goes with it, unless a nearer loss reports it.
	for _, at := range unowned {
		for depth := len(at); depth > 0; depth-- {
			if outer := byPath[at[:depth].Key()]; outer != nil {
				if _, isList := outer.Old.(spec.List); depth < len(at) && (!isList || outer.Field == nil) {
					outer.unowned = append(outer.unowned, at)
				}
				break
			}
		}
	}
}

// lostUnowned returns the paths that the write loses and no diff shows.
func (m *merge) lostUnowned() (paths []spec.Path) {
	for _, each := range m.losses {
		paths = append(paths, each.unowned...)
	}
	return union(nil, paths...)
}

// unseen returns the paths of lostUnowned whose live value no refresh has recorded.
func (m *merge) unseen(seen []string) (paths []spec.Path) {
	lost := m.lostUnowned()
	if len(lost) > 0 {
		seen = slices.Sorted(slices.Values(seen))
	}
	for index, current := range digests(m.secrets, lost, m.live) {
		if _, found := slices.BinarySearch(seen, current); !found {
			paths = append(paths, lost[index])
		}
	}
	return paths
}

// changedUnseen names what someone changed without the plan showing it, and the write would undo.
func (m *merge) changedUnseen(seen []string) []string {
	return labelsOf(m.names, union(m.fields.Conflicts(m.prior, m.planned, m.live, m.schema), m.unseen(seen)...), m.live)
}

// digests returns a digest of the value at each path. That of a secret says only that there is one.
func digests(secrets spec.Secrets, paths []spec.Path, values spec.Object) (all []string) {
	if len(paths) > 0 {
		values = secrets.Remove(values)
	}
	for _, at := range paths {
		value, _ := at.Get(values)
		all = append(all, digest(at.Key()+"="+spec.Encode(value)))
	}
	return all
}

func digest(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }
