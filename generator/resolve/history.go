package resolve

import (
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
)

// history answers questions about lists of releases, which are in the ledger's order.
type history struct {
	lineage *ledger.Ledger
	all     []string
	preview map[string]bool
}

func newHistory(l *ledger.Ledger) history {
	h := history{lineage: l, preview: map[string]bool{}}
	for _, release := range l.Releases() {
		h.all = append(h.all, release.Name)
		h.preview[release.Name] = release.Preview
	}
	return h
}

// current returns the index of the newest release that is no preview, else of the last.
func (h history) current(releases []string) int {
	for index, release := range slices.Backward(releases) {
		if !h.preview[release] {
			return index
		}
	}
	return len(releases) - 1
}

// hasFinal reports whether one of releases is not a preview.
func (h history) hasFinal(releases []string) bool {
	return slices.ContainsFunc(releases, func(release string) bool { return !h.preview[release] })
}

// peers returns the releases that could have a kind. A catalog has none but
// itself, and a preview that descends from no release speaks only of its own kinds.
func (h history) peers(k *ledger.Kind) []string {
	if k.Catalog != "" {
		return []string{k.Catalog}
	}
	return slices.DeleteFunc(slices.Clone(h.all), func(release string) bool {
		return h.preview[release] && !h.preview[h.all[0]] && h.lineage.Base(release) == "" && !slices.Contains(k.Releases(), release)
	})
}

// droppedBy returns those of the parent's releases that lack what releases have,
// and come from the newest of them or are previews of one of them.
func (h history) droppedBy(releases, parent []string) []string {
	if len(releases) == 0 {
		return parent
	}
	newest := releases[h.current(releases)]
	return slices.DeleteFunc(slices.Clone(parent), func(release string) bool {
		return slices.Contains(releases, release) || !h.lineage.Descends(release, newest) && !slices.Contains(releases, h.lineage.Base(release))
	})
}

// previewsOnly reports whether no final release has what releases have, and it is not all that its parent has.
func (h history) previewsOnly(releases, parent []string) bool {
	return len(releases) > 0 && h.preview[releases[0]] && !slices.Equal(releases, parent)
}

// cameWith reports whether releases are a final one and all the parent's that descend from it.
func (h history) cameWith(releases, parent []string) bool {
	return !h.preview[releases[0]] && !slices.ContainsFunc(parent, func(release string) bool {
		return h.lineage.Descends(release, releases[0]) != slices.Contains(releases, release)
	})
}

// removed reports whether upstream has given up what only releases have. A
// preview decides nothing, as it may still change.
func (h history) removed(releases, parent []string) bool {
	if len(releases) == 0 || len(parent) == 0 {
		return len(parent) > 0
	}
	newest := parent[h.current(parent)]
	return !h.preview[newest] && !h.preview[releases[0]] && !slices.Contains(releases, newest)
}

// list names releases for people. Quote is applied to each name.
func (h history) list(releases []string, quote func(string) string) string {
	names := make([]string, len(releases))
	for index, release := range releases {
		if names[index] = quote(release); h.preview[release] {
			names[index] = "preview " + names[index]
		}
	}
	return strings.Join(names, ", ")
}

// unlessAll returns nil for releases that are all there could be.
func unlessAll(releases, all []string) []string {
	if slices.Equal(releases, all) {
		return nil
	}
	return releases
}
