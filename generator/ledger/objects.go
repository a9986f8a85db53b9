package ledger

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
)

// FoldObjects records the ordinary kinds of a release that the ledger has.
//
// A tree holds every CRD, and a served document one whole group, so a kind that
// objects lack is gone only if they come from where it came from. A release
// about which some source has never spoken is taken to be like its base, or the
// final release before it: silence must not read as a removal.
func (l *Ledger) FoldObjects(release string, objects []chart.Chart) error {
	if err := l.checkHas(release); err != nil {
		return fmt.Errorf("%w: fold in its tree first", err)
	}
	recorded, _ := l.Objects(release)
	earlier, _ := l.Objects(cmp.Or(l.Base(release), l.finalBefore(release))) // The first release has none before it.
	for _, fallback := range [][]chart.Chart{recorded, earlier} {
		objects = slices.Concat(objects, slices.DeleteFunc(fallback, func(c chart.Chart) bool {
			return slices.ContainsFunc(objects, func(given chart.Chart) bool {
				return given.Group == c.Group || !given.Aggregated && !c.Aggregated
			})
		}))
	}
	return l.replace(release, l.ObjectKinds(), objects)
}

// finalBefore returns the last final release that precedes another, or "".
func (l *Ledger) finalBefore(release string) string {
	for _, earlier := range slices.Backward(l.releases[:l.position(release)]) {
		if !earlier.Preview {
			return earlier.Name
		}
	}
	return ""
}
