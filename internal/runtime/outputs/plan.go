package outputs

import (
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Effect is what a change of the spec does to an output. Its zero value leaves the output as it is.
type Effect struct {
	// Unknown is set where the whole value is known only after apply.
	Unknown bool
	// UnknownEntries and RemovedEntries are keys of a map output whose other entries stay.
	UnknownEntries, RemovedEntries []string
}

// Effect returns what some changes do to the output. planned is the configured spec, and in is what
// expressions see: it has no specs where the object could not be read. The keys come from the configuration
// alone, since the plan that Terraform makes again at apply must have the same keys as the first.
func (o Output) Effect(changes []spec.Change, planned spec.Object, in func() expr.Input) (effect Effect) {
	if !slices.ContainsFunc(changes, o.overlaps) || o.ChangesWhen != "" && in().Old != nil && !o.program.MayChange(in()) {
		return Effect{}
	}
	var altered []string
	for _, change := range changes {
		depth := len(o.Each)
		switch inEntry := depth > 0 && len(change.Path) > depth && change.Path.HasPrefix(o.Each); {
		case !o.overlaps(change), change.Block && slices.Equal(change.Path, o.Each):
		case !inEntry, len(change.Path) == depth+1 && change.New == (spec.Unknown{}):
			return Effect{Unknown: true}
		case len(change.Path) == depth+1 && change.New == nil && !slices.Contains(o.Always, change.Path[depth]):
			effect.RemovedEntries = append(effect.RemovedEntries, change.Path[depth])
		case len(change.Path) == depth+1, len(o.Echoes) == 0, change.Path.Matches(o.Echoes), o.readsEntryField(change.Path[depth+1]):
			altered = append(altered, change.Path[depth])
		}
	}
	for _, key := range slices.Compact(altered) {
		secret, _ := o.echoedBy(key).Get(planned)
		_, isWriteOnly := secret.(spec.WriteOnly)
		switch {
		case isWriteOnly && (!spec.Known(secret) || o.EchoesWhen != "" && in().Spec == nil):
			return Effect{Unknown: true} // Whether the entry is left out cannot be told yet.
		case isWriteOnly && o.program.EchoesEntry(in(), key):
			effect.RemovedEntries = append(effect.RemovedEntries, key)
		default:
			effect.UnknownEntries = append(effect.UnknownEntries, key)
		}
	}
	return effect
}

func (o Output) overlaps(change spec.Change) bool {
	return change.Path.Matches(o.Echoes) || slices.ContainsFunc(o.ChangesWith, func(at spec.Path) bool {
		return change.Path.HasPrefix(at) || !change.Block && at.HasPrefix(change.Path)
	})
}

// echoedBy returns the path of the secret that one entry repeats.
func (o Output) echoedBy(key string) spec.Path {
	at := slices.Clone(o.Echoes)
	if wildcard := slices.Index(at, spec.Wildcard); wildcard >= 0 {
		at[wildcard] = key
	}
	return at
}
