package overrides

import (
	"slices"

	"golang.org/x/mod/semver"
)

func (s *Sign) keys() keys {
	return keys{
		"version": func(n node) {
			if text(&s.Version)(n); s.Version != semver.Canonical(s.Version) {
				n.fail("must be a full version, such as v1.6.5")
			}
		},
		"kind":    text(&s.Kind),
		"has":     path(&s.Path),
		"lacks":   func(n node) { s.Removed = true; path(&s.Path)(n) },
		"default": jsonText(&s.Default),
	}
}

func signs(target *[]*Sign) func(node) {
	return list(func(n node) {
		sign := &Sign{Source: n.Source}
		present := n.object(sign.keys())
		n.require(present, "version", "kind")
		if slices.Contains(present, "has") == sign.Removed {
			n.fail(`needs either the key "has" or the key "lacks"`)
		} else if sign.Removed && sign.Default != "" {
			n.fail("lacks contradicts default: a missing field has no default")
		}
		*target = append(*target, sign)
	})
}
