package expr

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Output computes one output. It is safe for concurrent use.
type Output struct {
	when, awaited, value    string
	echoesWhen, changesWhen string
	always                  []string
	each, echoes            spec.Path
}

// MissingEntries says, by key, why some entries of a map output could not be read.
// It is returned together with the map, in which those entries are nil.
type MissingEntries map[string]error

// Error names the first few entries, each with its cause.
func (m MissingEntries) Error() string {
	const shown = 3
	keys := slices.Sorted(maps.Keys(m))
	var parts []string
	for _, key := range keys[:min(len(keys), shown)] {
		parts = append(parts, fmt.Sprintf("entry %q: %v", key, m[key]))
	}
	if len(keys) > shown {
		parts = append(parts, fmt.Sprintf("and %d more", len(keys)-shown))
	}
	return strings.Join(parts, "; ")
}

func (m MissingEntries) Unwrap() []error { return slices.Collect(maps.Values(m)) }

// NewOutput prepares an output that passed [CheckOutput]. It parses nothing.
func NewOutput(output kind.Output) *Output {
	return &Output{
		when: output.When, awaited: output.Awaited, value: output.Value, each: output.Each, always: output.Always,
		echoes: output.Echoes, echoesWhen: output.EchoesWhen, changesWhen: output.ChangesWhen,
	}
}

// Eval returns the output's value: nil if the application does not have this output, and
// [spec.Unknown] if it depends on an unknown value. An error either comes from the [Cluster],
// or means that the objects do not hold the value yet. It never quotes their content, which
// may be secret. [MissingEntries] is the only error that is returned together with a value.
func (o *Output) Eval(in Input) (spec.Value, error) {
	names := scope{in: &in}
	if o.when != "" {
		switch applies := evaluate(o.when, names); applies {
		case types.True:
		case types.False:
			return nil, nil
		default:
			return result(o.when, applies)
		}
	}
	if len(o.each) > 0 {
		return o.entries(&in)
	}
	return result(o.value, evaluate(o.value, names))
}

// entries evaluates the value for each key on its own, so that one failure does not affect the others.
func (o *Output) entries(in *Input) (spec.Value, error) {
	keys, known := o.Keys(*in)
	if !known {
		return spec.Unknown{}, nil
	}
	values, missing := spec.Object{}, MissingEntries{}
	for _, key := range keys {
		value, err := result(o.value, evaluate(o.value, entryScope(in, o.each, key)))
		if values[key] = value; err != nil {
			missing[key] = err
		}
	}
	if len(missing) > 0 {
		return values, missing
	}
	return values, nil
}

// Keys returns the sorted keys of an output with [kind.Output.Each]. known is false while that map is unknown.
func (o *Output) Keys(in Input) (keys []string, known bool) {
	source, _ := o.each.Get(in.Spec)
	entries, _ := source.(spec.Object)
	keys = slices.AppendSeq(slices.Clone(o.always), maps.Keys(entries))
	slices.Sort(keys)
	return slices.Compact(keys), !isUnknown(source)
}

// entryScope binds `key` and `self` to one entry of the map at path. An absent entry is empty.
func entryScope(in *Input, path spec.Path, key string) scope {
	self, present := path.Child(key).Get(in.Spec)
	if !present {
		self = spec.Object{}
	}
	return scope{in: in, target: &target{path: path.Child(key), self: self, key: key}}
}

// Awaited reports whether an optional output is sure to appear, so that apply should wait for it.
func (o *Output) Awaited(in Input) bool {
	return o.awaited != "" && evaluate(o.awaited, scope{in: &in}) == types.True
}

// Echoes reports whether the output may repeat the secret at [kind.Output.Echoes].
// If the condition cannot be decided, it assumes so, which keeps the secret out of state.
func (o *Output) Echoes(in Input) bool {
	return len(o.echoes) > 0 && mayHold(o.echoesWhen, in)
}

// EchoesEntry is [Output.Echoes] for one entry: the one whose key the wildcard in [kind.Output.Echoes] stands for.
func (o *Output) EchoesEntry(in Input, key string) bool {
	wildcard := slices.Index(o.echoes, spec.Wildcard)
	if wildcard < 0 || o.echoesWhen == "" {
		return o.Echoes(in)
	}
	return evaluate(o.echoesWhen, entryScope(&in, o.echoes[:wildcard], key)) != types.False
}

// MayChange reports whether going from the input's Old to its Spec can alter the output, given a
// change at one of [kind.Output.ChangesWith]. It is false only if [kind.Output.ChangesWhen] is known to be.
func (o *Output) MayChange(in Input) bool {
	return mayHold(o.changesWhen, in)
}

// MayHaveWorkloads reports whether an application's WorkloadsReady condition can ever become true.
// It is false only if [kind.Kind.WorkloadsWhen] is known to be false.
func MayHaveWorkloads(k *kind.Kind, in Input) bool {
	return mayHold(k.WorkloadsWhen, in)
}

func mayHold(condition string, in Input) bool {
	return condition == "" || evaluate(condition, scope{in: &in}) != types.False
}

func result(source string, value ref.Val) (spec.Value, error) {
	failure, failed := value.(*types.Err)
	if !failed {
		return fromCEL(value)
	}
	if lookup, ok := errors.AsType[lookupError](failure); ok {
		return nil, lookup.error
	}
	// CEL's errors may quote values, so only a key that the source spells out is passed on.
	if key, ok := strings.CutPrefix(failure.Error(), "no such key: "); ok && strings.Contains(source, key) {
		return nil, fmt.Errorf("the key %q is not there yet", key)
	}
	return nil, errors.New("the objects that it comes from are not complete yet")
}
