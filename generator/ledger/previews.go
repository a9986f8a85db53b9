package ledger

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/mod/semver"
)

// Base returns the final release that a preview descends from. It is "" for a
// final release, and for a preview that shares no application with any.
func (l *Ledger) Base(preview string) string { return l.bases[preview] }

// IsPreview reports whether a name is not that of a final release.
func IsPreview(release string) bool { return version(release) == "" }

// IsReconstruction reports whether a name, such as v1.7, is that of a preview
// which stands in for a line of releases until one of their tags is folded in.
func IsReconstruction(release string) bool { return reconstructedLine(release) != "" }

// Replaces reports whether a release takes the place of a reconstruction: it is final, and of that line.
func Replaces(release, reconstruction string) bool {
	return IsReconstruction(reconstruction) && semver.MajorMinor(version(release)) == reconstructedLine(reconstruction)
}

// Successor returns the final release that follows a preview, retired or not, or
// "" while the ledger has none. A reconstruction is followed by the first release
// of its own line or a later one, and any other preview by the first release of
// a later line than its base: a patch of the base does not bring what a preview has.
func (l *Ledger) Successor(preview string) string {
	own := cmp.Or(reconstructedLine(preview), semver.MajorMinor(version(l.bases[preview])))
	for _, release := range l.releases {
		if Replaces(release.Name, preview) || own != "" && semver.Compare(semver.MajorMinor(version(release.Name)), own) > 0 {
			return release.Name
		}
	}
	return ""
}

// Current returns the real release that has taken the place of a reconstruction,
// and any other name as it is.
func (l *Ledger) Current(release string) string {
	if IsReconstruction(release) && l.Retired(release) {
		return cmp.Or(l.Successor(release), release)
	}
	return release
}

// Retired reports whether a name was a preview's until [Ledger.Retire].
func (l *Ledger) Retired(preview string) bool { return slices.Contains(l.retired, preview) }

// Descends reports whether a release is another, or comes from it. Final
// releases are a line, and nothing comes from a preview.
func (l *Ledger) Descends(release, ancestor string) bool {
	if release == ancestor {
		return true
	}
	return l.Has(ancestor) && version(ancestor) != "" && l.position(cmp.Or(l.bases[release], final(release))) >= l.position(ancestor)
}

// final returns the name of a final release, and "" for that of a preview.
func final(release string) string {
	if version(release) == "" {
		return ""
	}
	return release
}

// Retire forgets what a preview says. What only it had stays, retired. Its name
// and base stay too, since overrides may speak of it.
func (l *Ledger) Retire(preview string) error {
	if l.Retired(preview) {
		return nil
	}
	if err := l.checkHas(preview); err != nil {
		return err
	}
	if final(preview) != "" {
		return fmt.Errorf("%s is a final release, which clusters still run: only a preview can be retired", preview)
	}
	l.retire(preview)
	return nil
}

func (l *Ledger) retire(preview string) {
	forget(preview, l.all())
	l.releases = slices.DeleteFunc(l.releases, func(r Release) bool { return r.Name == preview })
	l.retired = append(l.retired, preview)
	for _, kind := range l.kinds {
		l.settle(kind)
	}
}

func (l *Ledger) unretire(name string) {
	if l.retired = slices.DeleteFunc(l.retired, func(preview string) bool { return preview == name }); len(l.retired) == 0 {
		l.retired = nil
	}
}

// findBases gives a base to each preview that has none. A base then stays until
// the preview is folded in again: it cannot come from a release that was made later.
func (l *Ledger) findBases() {
	for _, release := range l.releases {
		if !release.Preview || l.bases[release.Name] != "" {
			continue
		}
		if base := l.nearestFinal(release.Name); base != "" {
			l.setBase(release.Name, base)
		}
	}
}

func (l *Ledger) setBase(preview, base string) {
	if l.bases == nil {
		l.bases = map[string]string{}
	}
	l.bases[preview] = base
}

// unsetBase leaves no empty map, so that a ledger equals its reloaded self.
func (l *Ledger) unsetBase(preview string) {
	if delete(l.bases, preview); len(l.bases) == 0 {
		l.bases = nil
	}
}

// nearestFinal returns the final release whose applications differ least from
// a preview's, and the newest among equals.
func (l *Ledger) nearestFinal(preview string) string {
	nearest, least := "", 0
	for _, release := range l.releases {
		if release.Preview {
			break
		}
		related, distance := false, 0
		for _, kind := range l.Kinds() {
			releases := kind.Releases()
			related = related || slices.Contains(releases, preview) && slices.Contains(releases, release.Name)
			distance += kind.Root.distance(preview, release.Name)
		}
		if related && (nearest == "" || distance <= least) {
			nearest, least = release.Name, distance
		}
	}
	return nearest
}

// distance counts the fields, from this one down, of which two releases say different things.
func (f *Field) distance(a, b string) int {
	said := func(release string) string {
		facts, has := f.In(release)
		// A ledger from before deprecations were recorded has none.
		facts.Description, facts.Deprecated = "", false
		return fmt.Sprint(has, facts)
	}
	distance := 0
	if said(a) != said(b) {
		distance++
	}
	for _, child := range f.children() {
		distance += child.distance(a, b)
	}
	return distance
}

// appendPreviews writes what the list of releases does not say of the previews.
func (l *Ledger) appendPreviews(text []byte) []byte {
	if len(l.bases) > 0 {
		text = append(text, "bases:\n"...)
	}
	for _, preview := range slices.Sorted(maps.Keys(l.bases)) {
		text = fmt.Appendf(text, "  %s: %s\n", scalar(preview), scalar(l.bases[preview]))
	}
	if len(l.retired) > 0 {
		text = fmt.Appendf(text, "retired: %s\n", sequence(l.retired, scalar))
	}
	return text
}

func (l *Ledger) loadPreviews(document releasesDocument) error {
	for _, preview := range document.Retired {
		if checkName(preview) != nil || final(preview) != "" || l.Has(preview) || l.Retired(preview) {
			return fmt.Errorf("retired: %q must be the name of a preview, listed once and not among the releases", preview)
		}
		l.retired = append(l.retired, preview)
	}
	for _, preview := range slices.Sorted(maps.Keys(document.Bases)) {
		base := document.Bases[preview]
		if final(preview) != "" || !l.Has(preview) && !l.Retired(preview) || !l.Has(final(base)) {
			return fmt.Errorf("bases: %q must be a preview of this ledger, and %q one of its final releases", preview, base)
		}
		l.setBase(preview, base)
	}
	return nil
}
