package ledger

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/guard"
)

// setGuards records a release's guards. Nil says that its templates were not read.
func (k *Kind) setGuards(release string, guards []guard.Guard) {
	if guards == nil {
		return
	}
	if k.Guards == nil {
		k.Guards = map[string][]guard.Guard{}
	}
	k.Guards[release] = slices.Clone(guards)
	for i := range guards {
		k.Guards[release][i].Line = 0
	}
}

// settleGuards drops the guards of the releases that no longer have the kind.
func (k *Kind) settleGuards() {
	maps.DeleteFunc(k.Guards, func(release string, _ []guard.Guard) bool { return !slices.Contains(k.Releases(), release) })
	if len(k.Guards) == 0 {
		k.Guards = nil
	}
}

// releasesWithTemplates returns the releases whose guards are known, in order.
func (k *Kind) releasesWithTemplates() []string {
	return slices.DeleteFunc(k.Releases(), func(release string) bool { return k.Guards[release] == nil })
}

// appendGuards writes one line for each guard that a release has.
func (k *Kind) appendGuards(text []byte) []byte {
	known := k.releasesWithTemplates()
	var all []guard.Guard
	releases := map[guard.Guard][]string{}
	for _, release := range known {
		for _, g := range k.Guards[release] {
			if releases[g] == nil {
				all = append(all, g)
			}
			releases[g] = append(releases[g], release)
		}
	}
	if len(all) > 0 {
		text = append(text, "guards:\n"...)
	}
	slices.SortStableFunc(all, guard.Compare)
	for _, g := range all {
		var m mapping
		m.text("template", g.Template)
		m.literal("digest", fmt.Sprintf("%q", g.Digest))
		m.literal("wording", fmt.Sprintf("%q", g.Wording))
		m.text("in", formatSpan(releases[g], known))
		text = fmt.Appendf(text, "  - %s\n", m)
	}
	return text
}

// guardLine is one item of a file's guards.
type guardLine struct{ Template, Digest, Wording, In string }

func (k *Kind) loadGuard(line guardLine) error {
	if !guard.IsDigest(line.Digest) || !guard.IsDigest(line.Wording) || line.Template == "" {
		return errors.New("a guard needs a template and two digests")
	}
	releases, err := parseSpan(line.In, k.releasesWithTemplates())
	if err == nil && len(releases) == 0 {
		return errors.New("no source has templates")
	}
	g := guard.Guard{Template: line.Template, Digest: line.Digest, Wording: line.Wording}
	for _, release := range releases {
		at, repeated := slices.BinarySearchFunc(k.Guards[release], g, guard.Compare)
		if repeated {
			return fmt.Errorf("release %s has the guard twice", release)
		}
		k.Guards[release] = slices.Insert(k.Guards[release], at, g)
	}
	return err
}
