package expr

import (
	"errors"
	"fmt"
	"strings"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Output computes one output. It is safe for concurrent use.
type Output struct {
	when, awaited, value string
}

// MissingEntries is the error of an output that lacks some of its entries, by
// key. It comes with the value, in which those entries are nil.
type MissingEntries map[string]error

func (m MissingEntries) Error() string { return fmt.Sprintf("%d entries are missing", len(m)) }

// NewOutput prepares an output that passed [CheckOutput]. It parses nothing.
func NewOutput(output kind.Output) *Output {
	return &Output{when: output.When, awaited: output.Awaited, value: output.Value}
}

// Eval returns the output: nil where the application has none, and
// [spec.Unknown] where it depends on an unknown. An error either wraps one of
// the [Cluster], or means that the objects do not hold the value yet. It never
// quotes what they do hold.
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
	return result(o.value, evaluate(o.value, names))
}

// Awaited reports whether an optional output is sure to come.
func (o *Output) Awaited(in Input) bool {
	return o.awaited != "" && evaluate(o.awaited, scope{in: &in}) == types.True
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
