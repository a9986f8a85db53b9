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
	// UnsureEntries are those of UnknownEntries that may stay as they are, and so absent if they are now.
	UnsureEntries []string
}

// Effect returns what some changes do to the output. planned is the configured spec, and in is what
// expressions see: it has no specs where the object could not be read. The keys come from the configuration
// alone, since the plan that Terraform makes again at apply must have the same keys as the first.
func (o Output) Effect(changes []spec.Change, planned spec.Object, in func() expr.Input) (effect Effect) {
	if !slices.ContainsFunc(changes, o.overlaps) || o.ChangesWhen != "" && in().Old != nil && !o.program.MayChange(in()) {
		return Effect{}
	}
	var altered []string
	byEntry := map[string][]spec.Change{}
	for _, change := range changes {
		depth := len(o.Each)
		switch inEntry := depth > 0 && len(change.Path) > depth && change.Path.HasPrefix(o.Each); {
		case !o.overlaps(change), change.Block && slices.Equal(change.Path, o.Each):
		case !inEntry, len(change.Path) == depth+1 && change.New == (spec.Unknown{}):
			return Effect{Unknown: true}
		case len(change.Path) == depth+1 && change.New == nil && !slices.Contains(o.Always, change.Path[depth]):
			effect.RemovedEntries = append(effect.RemovedEntries, change.Path[depth])
		case len(change.Path) == depth+1, len(o.Echoes) == 0, change.Path.Matches(o.Echoes), o.readsEntryField(change.Path[depth+1]):
			key := change.Path[depth]
			altered, byEntry[key] = append(altered, key), append(byEntry[key], change)
		}
	}
	for _, key := range slices.Compact(altered) {
		switch o.presence(key, byEntry[key], planned, in) {
		case present:
			effect.UnknownEntries = append(effect.UnknownEntries, key)
		case presentOrUnchanged:
			effect.UnknownEntries, effect.UnsureEntries = append(effect.UnknownEntries, key), append(effect.UnsureEntries, key)
		case absent:
			effect.RemovedEntries = append(effect.RemovedEntries, key)
		case undecided:
			return Effect{Unknown: true}
		}
	}
	return effect
}

// presence says whether a map output has an entry after a change. It has none that would repeat a write-only secret.
type presence uint8

const (
	present presence = iota
	// presentOrUnchanged is for changes that may all turn out to be none, once their values are known.
	presentOrUnchanged
	absent
	undecided
)

func (o Output) presence(key string, changes []spec.Change, planned spec.Object, in func() expr.Input) presence {
	secret, _ := o.echoedBy(key).Get(planned)
	writeOnly, isWriteOnly := secret.(spec.WriteOnly)
	wasWriteOnly := slices.ContainsFunc(changes, func(change spec.Change) bool {
		_, was := change.Old.(spec.WriteOnly)
		return was
	})
	isNew := changes[0].Added && len(changes[0].Path) == len(o.Each)+1
	switch {
	case !isWriteOnly:
		if slices.ContainsFunc(changes, func(change spec.Change) bool { return change.New != spec.Unknown{} }) {
			return present
		}
		return presentOrUnchanged
	case !spec.Known(secret) && !wasWriteOnly && (writeOnly.Secret == nil || !spec.Known(writeOnly.Secret)):
		return undecided // Both attributes may turn out null.
	case o.EchoesWhen == "":
		return absent
	case in().Spec == nil:
		return undecided
	case !o.program.EchoesEntry(in(), key):
		if spec.Known(secret) {
			return present
		}
		return presentOrUnchanged
	case !o.negated.EchoesEntry(in(), key):
		return absent
	case isNew:
		return present // The chart has not made it yet. Apply leaves it null if it does repeat the secret.
	}
	return undecided
}

// PlannedValue returns the value that an output will have, if it follows from the known parts of the spec alone.
func (o Output) PlannedValue(in expr.Input) (value spec.Value, known bool) {
	unsure := slices.ContainsFunc(o.ChangesWith, func(at spec.Path) bool {
		source, _ := at.Get(in.Spec)
		return !spec.Known(source)
	})
	if unsure || in.Spec == nil || len(o.Echoes) > 0 || clusterOrStatus.MatchString(o.When+" "+o.Value) {
		return nil, false
	}
	value, err := o.program.Eval(in)
	return value, err == nil && spec.Known(value)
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
