package rules

import (
	"slices"
	"strings"
	"sync"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Kind is a kind with its fields and chart rules built.
type Kind struct {
	*kind.Kind
	Fields *spec.Field
	// checks are all chart rules, and dataGuards those that guard data.
	checks, dataGuards ruleSet
}

// NewKind builds what the rules need of a kind.
func NewKind(k *kind.Kind) *Kind {
	guards := slices.DeleteFunc(slices.Clone(k.Rules), func(rule kind.Rule) bool { return !rule.GuardsData })
	return &Kind{Kind: k, Fields: k.Spec(), checks: newRuleSet(k.Rules, false), dataGuards: newRuleSet(guards, true)}
}

// releaseList prints the named releases, or all of the kind's for nil.
func (k *Kind) releaseList(names []string) string {
	var list []string
	for _, release := range k.Releases {
		switch {
		case names != nil && !slices.Contains(names, release.Name):
		case release.Preview:
			list = append(list, release.Name+" (preview)")
		default:
			list = append(list, release.Name)
		}
	}
	if len(list) == 0 {
		return "none that this provider knows"
	}
	return strings.Join(list, ", ")
}

// Schema is a kind's schema as one cluster serves it.
type Schema struct {
	*spec.Schema
	// FromCluster is false for the built-in schema, which stands in while the cluster's cannot be read.
	FromCluster bool
	// Checker validates a spec. It is nil for the built-in schema, and where the server itself validates.
	Checker func() *spec.Checker

	compared sync.Once
	releases []string
}

// KnownAs returns the known releases that have this very schema. Only the first call runs compare.
func (s *Schema) KnownAs(compare func() []string) []string {
	s.compared.Do(func() { s.releases = compare() })
	return s.releases
}

// Storage is what an API group does with a spec. Its methods make no request.
type Storage interface {
	// Complete adds to a spec what must be stored beside the configured values.
	Complete(values spec.Object, schema *spec.Schema) spec.Object
	// Effective returns a stored spec as the chart or controller sees it.
	Effective(stored spec.Object, schema *spec.Schema) spec.Object
	// NeedsReplacement reports whether the server cannot go from one stored spec to another in place.
	NeedsReplacement(before, after spec.Object) bool
}

// Cluster answers what chart rules ask about anything but the object itself.
// The rules ask only when a verdict depends on it, because an answer may cost requests.
type Cluster interface {
	// Releases returns the known releases that the cluster may run: more than one where they look alike.
	Releases() []string
	// ServesKnownSchema reports whether the cluster serves the kind as a release that the provider knows.
	ServesKnownSchema() bool
	// Input returns what expressions see of an object's name and of other objects.
	Input(ref api.Ref) expr.Input
}

// Policy is what the provider block says about checks.
type Policy struct {
	// ChartRulesWarn turns the errors of chart rules into warnings, except those that guard data.
	ChartRulesWarn bool
	// RefuseUnmanaged fails a plan that leaves values which were set outside Terraform.
	RefuseUnmanaged bool
}
