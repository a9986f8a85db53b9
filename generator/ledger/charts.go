package ledger

import (
	"fmt"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Charts rebuilds a release's application kinds, by name. Their schemas have no prose, and
// their digests are those of the originals.
func (l *Ledger) Charts(release string) ([]chart.Chart, error) {
	return l.rebuild(release, l.Kinds())
}

// Objects is [Ledger.Charts] for the ordinary kinds.
func (l *Ledger) Objects(release string) ([]chart.Chart, error) {
	return l.rebuild(release, l.ObjectKinds())
}

func (l *Ledger) rebuild(release string, kinds []*Kind) ([]chart.Chart, error) {
	if !l.Has(release) {
		var names []string
		for _, known := range l.releases {
			names = append(names, known.Name)
		}
		return nil, fmt.Errorf("the ledger has no release %q, only [%s]", release, strings.Join(names, ", "))
	}
	var charts []chart.Chart
	for _, kind := range kinds {
		for _, source := range kind.Sources {
			if source.Release == release {
				root := kind.Root.node(release)
				charts = append(charts, chart.Chart{
					Kind: kind.Name, Plural: source.Plural, Singular: source.Singular, Prefix: source.Prefix, API: source.API,
					Schema: root.Schema(), Root: root, Digest: source.Digest,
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
