package ledger

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
)

// setDependents records the Secrets and Services of a release whose templates were read.
func (k *Kind) setDependents(release string, dependents []chart.Dependent) {
	if k.Dependents == nil {
		k.Dependents = map[string][]chart.Dependent{}
	}
	k.Dependents[release] = slices.Clone(dependents)
}

// settleDependents leaves nothing empty, so that a ledger equals its reloaded self.
func (k *Kind) settleDependents() {
	maps.DeleteFunc(k.Dependents, func(release string, dependents []chart.Dependent) bool {
		return len(dependents) == 0 || k.Guards[release] == nil
	})
	if len(k.Dependents) == 0 {
		k.Dependents = nil
	}
}

// appendDependents writes one line for each Secret and Service that a release has.
func (k *Kind) appendDependents(text []byte) []byte {
	known := k.releasesWithTemplates()
	releases := map[chart.Dependent][]string{}
	for _, release := range known {
		for _, dependent := range k.Dependents[release] {
			releases[dependent] = append(releases[dependent], release)
		}
	}
	if len(releases) > 0 {
		text = append(text, "dependents:\n"...)
	}
	for _, dependent := range slices.SortedFunc(maps.Keys(releases), chart.CompareDependents) {
		var m mapping
		m.text("kind", dependent.Kind)
		m.text("name", dependent.Name)
		m.flag("listed", dependent.Listed)
		m.text("in", formatSpan(releases[dependent], known))
		text = fmt.Appendf(text, "  - %s\n", m)
	}
	return text
}

// dependentLine is one item of a file's dependents.
type dependentLine struct {
	chart.Dependent `yaml:",inline"`
	In              string
}

func (k *Kind) loadDependent(line dependentLine) error {
	if line.Kind == "" || line.Name == "" {
		return errors.New("a dependent needs a kind and a name")
	}
	releases, err := parseSpan(line.In, k.releasesWithTemplates())
	if err == nil && len(releases) == 0 {
		return errors.New("no source has templates")
	}
	for _, release := range releases {
		at, repeated := slices.BinarySearchFunc(k.Dependents[release], line.Dependent, chart.CompareDependents)
		if repeated {
			return fmt.Errorf("release %s has the %s %s twice", release, line.Kind, line.Name)
		}
		k.setDependents(release, slices.Insert(k.Dependents[release], at, line.Dependent))
	}
	return err
}
