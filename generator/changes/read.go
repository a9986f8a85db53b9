package changes

import (
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
)

// Recorded returns a release or a catalog as the ledger has it, ordinary kinds included.
func Recorded(l *ledger.Ledger, name string) (Release, error) {
	name = l.Current(name)
	charts, err := l.Charts(name)
	if err != nil {
		return Release{}, err
	}
	objects, err := l.Objects(name)
	return Release{Name: name, Charts: slices.Concat(charts, objects)}, err
}

// ReadTree returns the applications and the CRDs of a Cozystack tree.
func ReadTree(name, dir string) (Release, error) {
	charts, err := chart.Read(dir)
	if err != nil {
		return Release{}, err
	}
	objects, err := chart.ReadCRDs(dir)
	return Release{Name: name, Charts: slices.Concat(charts, objects), dir: dir}, err
}

// Applications returns the kinds that come from charts.
func (r Release) Applications() []chart.Chart {
	return slices.DeleteFunc(slices.Clone(r.Charts), func(c chart.Chart) bool { return c.Group != "" })
}

// Objects returns the ordinary kinds.
func (r Release) Objects() []chart.Chart {
	return slices.DeleteFunc(slices.Clone(r.Charts), func(c chart.Chart) bool { return c.Group == "" })
}

// HasTemplates reports whether the release's guards are known.
func (r Release) HasTemplates() bool {
	return slices.ContainsFunc(r.Charts, func(c chart.Chart) bool { return c.Guards != nil })
}

// comparableWith leaves out the ordinary kinds of which another release could
// not speak: a tree has no served documents, and may come without CRDs.
func (r Release) comparableWith(other Release) []chart.Chart {
	return slices.DeleteFunc(slices.Clone(r.Charts), func(c chart.Chart) bool {
		return c.Group != "" && !slices.ContainsFunc(other.Charts, func(o chart.Chart) bool {
			return o.Group == c.Group || o.Group != "" && !o.Aggregated && !c.Aggregated
		})
	})
}
