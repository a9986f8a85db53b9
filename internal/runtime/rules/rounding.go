package rules

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// RoundingErrors names the integers of others that the write would round. The server stores 64 bits and
// shows 53, so they apply to a caller who cannot read the stored spec, and writes back what was shown.
func (p *Proposal) RoundingErrors() (findings []Finding) {
	f := &p.facts
	if f.Live == nil || f.Stored != nil {
		return nil
	}
	owned := f.OwnedSpec(f.Planned)
	for _, at := range inexactIntegers(nil, p.Content.Spec) {
		if _, configured := at.Get(owned); !configured {
			label := f.Names.Label(at, p.Content.Spec)
			findings = append(findings, Finding{Severity: Error, Rule: "rounding", Path: at, Root: p.Content.Spec,
				Title:  "This change would round a number of " + ObjectName,
				Text:   label + " was set outside Terraform, and is too large for the API to show exactly. Every write would store the rounded number.",
				Advice: "Configure " + label + " with its exact value, or apply with the right to read the HelmRelease."})
		}
	}
	return findings
}

// inexactIntegers returns the paths of the numbers that fit an int64, and no longer a float64 exactly.
func inexactIntegers(at spec.Path, value spec.Value) (paths []spec.Path) {
	switch value := value.(type) {
	case json.Number:
		if number, _ := value.Float64(); math.Abs(number) >= 1<<53 && math.Abs(number) <= 1<<63 {
			return []spec.Path{at}
		}
	case spec.List:
		for index, item := range value {
			paths = append(paths, inexactIntegers(at.Child(strconv.Itoa(index)), item)...)
		}
	case spec.Object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			paths = append(paths, inexactIntegers(at.Child(key), value[key])...)
		}
	}
	return paths
}
