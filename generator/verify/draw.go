package verify

import (
	"cmp"
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Case is one application to judge.
type Case struct {
	Kind, Name, Namespace string
	// Spec is what a user configures.
	Spec  spec.Object
	edits []edit
}

func (c Case) key() string { return c.Name + " " + spec.Encode(c.Spec) }

func (s *subject) caseOf(edits ...edit) Case {
	c := Case{Kind: s.chart.Kind, Name: s.setting.Name, Namespace: s.setting.Namespace, Spec: merged(nil, s.setting.Spec).(spec.Object), edits: edits}
	for _, e := range edits {
		c.Name, c.Spec = cmp.Or(e.name, c.Name), merged(c.Spec, e.fragment).(spec.Object)
	}
	return c
}

// draw returns distinct cases, about share of the kind's single edits and half
// as many pairs. They depend on the seed and on this chart alone.
func (s *subject) draw(seed uint64, share float64) []Case {
	name := fnv.New64a()
	_, _ = name.Write([]byte(s.chart.Kind)) // A hash never fails.
	random := rand.New(rand.NewPCG(seed, name.Sum64()))
	singles := int(share*float64(len(s.edits)) + 0.5)

	var cases []Case
	seen := map[string]bool{s.caseOf().key(): true}
	add := func(edits ...edit) {
		if c := s.caseOf(edits...); !seen[c.key()] {
			seen[c.key()] = true
			cases = append(cases, c)
		}
	}
	for _, index := range random.Perm(len(s.edits))[:min(singles, len(s.edits))] {
		add(s.edits[index])
	}
	for range singles / 2 {
		second := s.edits[random.IntN(len(s.edits))]
		partners := s.partners(second, random)
		add(partners[random.IntN(len(partners))], second)
	}
	return cases
}

// partners returns the edits to pair one with. Most fields count only once a
// switch beside them is on, so switches come first.
func (s *subject) partners(e edit, random *rand.Rand) []edit {
	switches := slices.DeleteFunc(slices.Clone(s.edits), func(other edit) bool { return !other.switches })
	near := slices.DeleteFunc(slices.Clone(switches), func(other edit) bool { return other.block != e.block })
	switch roll := random.IntN(4); {
	case roll < 2 && len(near) > 0:
		return near
	case roll < 3 && len(switches) > 0:
		return switches
	}
	return s.edits
}
