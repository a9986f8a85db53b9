// Package outputs reads the computed attributes whose values come from other
// objects, and says which of them a change can alter. It does not know Terraform.
package outputs

import (
	"regexp"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
)

// Output is one output of a kind, ready to evaluate.
type Output struct {
	kind.Output
	program *expr.Output
	// negated has the opposite of EchoesWhen. Where both may hold, the condition cannot be decided.
	negated *expr.Output
}

// New prepares a kind's outputs.
func New(declared []kind.Output) []Output {
	all := make([]Output, len(declared))
	for index, o := range declared {
		all[index] = Output{o, expr.NewOutput(o), expr.NewOutput(kind.Output{Echoes: o.Echoes, EchoesWhen: "!(" + o.EchoesWhen + "\n)"})}
	}
	return all
}

// Settings are the provider's settings that bear on outputs.
type Settings struct {
	// StoreSecrets lets sensitive outputs go into state.
	StoreSecrets bool
	// These are set while the setting of that name is unknown.
	StoreSecretsUnknown, ClusterDomainUnknown bool
}

// Storable reports whether the output may go into state.
func (o Output) Storable(s Settings) bool { return s.StoreSecrets || !o.Sensitive }

// DependsOnUnknown reports whether the output depends on a setting that is not known yet.
func (o Output) DependsOnUnknown(s Settings) bool {
	readsDomain := strings.Contains(o.Value, "clusterDomain") || strings.Contains(o.Value, "cluster.host(")
	return s.ClusterDomainUnknown && readsDomain || s.StoreSecretsUnknown && o.Sensitive
}

var (
	clusterLookup   = regexp.MustCompile(`cluster\.(secret|service|object|optionalObject|app|list|find|within)`)
	clusterOrStatus = regexp.MustCompile(`\b(cluster|clusterDomain|status)\b`)
	selfVariable    = regexp.MustCompile(`\bself\b(?:\.\??(\w+))?`)
)

// ReadsOtherObjects reports whether the output needs more than the object itself.
func (o Output) ReadsOtherObjects() bool { return clusterLookup.MatchString(o.Value) }

// DependsOnSpec reports whether a change of the spec can alter the output.
func (o Output) DependsOnSpec() bool { return len(o.ChangesWith) > 0 || len(o.Echoes) > 0 }

// readsEntryField reports whether an entry's value depends on one field of the spec's entry.
func (o Output) readsEntryField(key string) bool {
	return slices.ContainsFunc(selfVariable.FindAllStringSubmatch(o.Value, -1), func(use []string) bool { return use[1] == "" || use[1] == key })
}
