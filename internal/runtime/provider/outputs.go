package provider

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

type output struct {
	kind.Output
	program *expr.Output
}

func newOutputs(declared []kind.Output) []output {
	outputs := make([]output, len(declared))
	for index, o := range declared {
		outputs[index] = output{o, expr.NewOutput(o)}
	}
	return outputs
}

func (o output) followsSpec() bool { return len(o.ChangesWith) > 0 || len(o.Echoes) > 0 }

func (o output) alteredBy(changes []spec.Change) bool {
	return slices.ContainsFunc(changes, func(change spec.Change) bool {
		overlaps := func(at spec.Path) bool {
			return change.Path.HasPrefix(at) || !change.Block && at.HasPrefix(change.Path)
		}
		return slices.ContainsFunc(o.ChangesWith, overlaps) || change.Path.Matches(o.Echoes)
	})
}

// mayLack reports whether an output that could not be read is simply null.
func (o output) mayLack(err error, in expr.Input) bool {
	return o.Optional && !isFailure(err) && (errors.Is(err, api.ErrForbidden) || !o.program.Awaited(in))
}

// withoutEchoes leaves out what would repeat a write-only secret.
func (o output) withoutEchoes(value spec.Value, isMap bool, writeOnly []spec.Path) spec.Value {
	for _, at := range writeOnly {
		if !at.Matches(o.Echoes) {
			continue
		}
		entries, ok := value.(spec.Object)
		wildcard := slices.Index(o.Echoes, spec.Wildcard)
		if !ok || !isMap || wildcard < 0 {
			return nil
		}
		entries = maps.Clone(entries)
		delete(entries, at[wildcard])
		value = entries
	}
	return value
}

// followsUnknownSetting reports whether an output depends on a setting that is not known yet.
func (o output) followsUnknownSetting(c *cluster) bool {
	readsDomain := strings.Contains(o.Value, "clusterDomain") || strings.Contains(o.Value, "cluster.host(")
	return c.clusterDomainUnknown && readsDomain || c.storeSecretsUnknown && o.Sensitive
}

var lookUp = regexp.MustCompile(`cluster\.(secret|service|object|optionalObject|app)`)

func (o output) readsOtherObjects() bool { return lookUp.MatchString(o.Value) }

// storable reports whether an output may go into state.
func (o output) storable(c *cluster) bool { return c.storeSecrets || !o.Sensitive }

// isFailure tells a request that failed from an object that is absent or hidden.
func isFailure(err error) bool {
	_, failed := errors.AsType[requestError](err)
	return failed
}

// provesNothing reports whether a value may still be there, although it could not be read.
func provesNothing(err error) bool { return isFailure(err) || errors.Is(err, api.ErrForbidden) }
