package resolve

import (
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
)

// history answers questions about lists of releases, which are in the ledger's order.
type history struct {
	all     []string
	preview map[string]bool
}

func newHistory(l *ledger.Ledger) history {
	h := history{preview: map[string]bool{}}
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

// droppedBy returns those of the parent's releases that follow the last of releases.
func droppedBy(releases, parent []string) []string {
	if len(releases) == 0 {
		return parent
	}
	return parent[slices.Index(parent, releases[len(releases)-1])+1:]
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
