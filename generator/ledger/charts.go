package ledger

import (
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Charts rebuilds the application kinds of a release or a catalog, by name. Their
// schemas have no prose, and their digests are those of the originals. The name
// of a reconstruction stands for the release that has taken its place.
func (l *Ledger) Charts(release string) ([]chart.Chart, error) {
	return l.rebuild(release, l.Kinds())
}

// Objects is [Ledger.Charts] for the ordinary kinds.
func (l *Ledger) Objects(release string) ([]chart.Chart, error) {
	return l.rebuild(release, l.ObjectKinds())
}

func (l *Ledger) rebuild(release string, kinds []*Kind) ([]chart.Chart, error) {
	release = l.Current(release)
	if err := l.checkHas(release); err != nil && !slices.Contains(l.Catalogs(), release) {
		return nil, err
	}
	var charts []chart.Chart
	for _, kind := range kinds {
		for _, source := range kind.Sources {
			if source.Release == release {
				root := kind.Root.node(release)
				charts = append(charts, chart.Chart{
					Kind: kind.Name, Plural: source.Plural, Singular: source.Singular, Prefix: source.Prefix, API: source.API,
					Schema: root.Schema(), Root: root, Digest: source.Digest,
					Guards: slices.Clone(kind.Guards[release]), Dependents: slices.Clone(kind.Dependents[release]),
				})
			}
		}
	}
	return charts, nil
}

// node returns the field as a release has it, or nil.
func (f *Field) node(release string) *chart.Node {
	facts, ok := f.In(release)
	if !ok {
		return nil
	}
	facts.Secret = facts.Secret || f.Secret
	n := &chart.Node{Facts: facts}
	if f.Elem != nil {
		n.Elem = f.Elem.node(release)
	}
	if f.Type == spec.TypeObject {
		n.Properties = map[string]*chart.Node{}
	}
	for _, child := range f.Fields {
		if property := child.node(release); property != nil {
			n.Properties[child.Key] = property
		}
	}
	return n
}
