package expr

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"regexp"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
	"golang.org/x/mod/semver"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

func functions() []cel.EnvOption {
	unary := func(name string, argument, result *cel.Type, call func(ref.Val) ref.Val) cel.EnvOption {
		return cel.Function(name, cel.Overload(name, []*cel.Type{argument}, result, cel.UnaryBinding(call)))
	}
	return []cel.EnvOption{
		unary("isSet", cel.DynType, cel.BoolType, isSet),
		unary("quantity", cel.DynType, cel.DoubleType, quantity),
		unary("sha256", cel.StringType, cel.StringType, digest),
		unary("fromJSON", cel.StringType, cel.DynType, fromJSON),
		unary("fromYAML", cel.StringType, cel.DynType, fromYAML),
		unary("isYAMLValue", cel.StringType, cel.BoolType, isYAMLValue),
		unary("isObjectName", cel.StringType, cel.BoolType, isObjectName),
		unary("duplicates", cel.ListType(cel.DynType), cel.ListType(cel.StringType), duplicates),
		unary("counts", cel.ListType(cel.DynType), cel.MapType(cel.StringType, cel.IntType), counts),
		unary("sum", cel.ListType(cel.DynType), cel.DoubleType, sum),
		cel.Function("isOlder", cel.Overload("isOlder", []*cel.Type{cel.StringType, cel.StringType}, cel.BoolType, cel.BinaryBinding(isOlder))),
	}
}

// isSet reports whether a Helm template's `if` would take the value as true. It looks inside an optional, so that
// isSet(spec.?a.?b) needs no test for presence.
func isSet(value ref.Val) ref.Val {
	switch value := value.(type) {
	case *types.Unknown:
		return value
	case *types.Optional:
		if !value.HasValue() {
			return types.False
		}
		return isSet(value.GetValue())
	case traits.Zeroer:
		return types.Bool(!value.IsZeroValue())
	}
	return types.True
}

// hugeExponent finds the quantities that take unbounded time to parse.
var hugeExponent = regexp.MustCompile(`[eE][-+]?0*[1-9]\d{3}`)

func quantity(value ref.Val) ref.Val {
	switch value := value.(type) {
	case types.Int, types.Double:
		return value.ConvertToType(types.DoubleType)
	case types.String:
		if hugeExponent.MatchString(string(value)) {
			break
		}
		if parsed, err := resource.ParseQuantity(string(value)); err == nil {
			return types.Double(parsed.AsFloat64Slow())
		}
	}
	return types.NewErr("not a quantity")
}

// sum adds up a list of numbers or quantities.
func sum(list ref.Val) ref.Val {
	var total types.Double
	for items := list.(traits.Lister).Iterator(); items.HasNext() == types.True; {
		item := items.Next()
		if types.IsUnknownOrError(item) {
			return item
		}
		number, ok := quantity(item).(types.Double)
		if !ok {
			return types.NewErr("not a quantity")
		}
		total += number
	}
	return total
}

// isOlder compares versions such as v18 or 7.3.63. It is false if either is not a version.
func isOlder(left, right ref.Val) ref.Val {
	version := func(text ref.Val) string { return "v" + strings.TrimPrefix(string(text.(types.String)), "v") }
	return types.Bool(semver.IsValid(version(left)) && semver.Compare(version(left), version(right)) < 0)
}

func digest(text ref.Val) ref.Val {
	sum := sha256.Sum256([]byte(text.(types.String)))
	return types.String(hex.EncodeToString(sum[:]))
}

// The parsers' own errors are dropped: they quote the text, often a secret.

func fromJSON(text ref.Val) ref.Val {
	value, err := spec.Decode([]byte(text.(types.String)))
	if err != nil {
		return types.NewErr("not JSON")
	}
	return toCEL(value)
}

func fromYAML(text ref.Val) ref.Val {
	converted, err := yaml.YAMLToJSON([]byte(text.(types.String)))
	if err != nil {
		return types.NewErr("not YAML")
	}
	return fromJSON(types.String(converted))
}

// plainWord matches names, versions, URLs and the empty text, which need no parser to tell that they are valid YAML.
var plainWord = regexp.MustCompile(`^([A-Za-z0-9](:?[\w./-])*)?$`)

// isYAMLValue reports whether a template can paste text after a key, unquoted.
func isYAMLValue(text ref.Val) ref.Val {
	return types.Bool(plainWord.MatchString(string(text.(types.String))) || !types.IsError(fromYAML("data:\n  key: "+text.(types.String)+"\n")))
}

func isObjectName(text ref.Val) ref.Val {
	return types.Bool(len(validation.IsDNS1123Subdomain(string(text.(types.String)))) == 0)
}

// counts returns how often a list has each text. CEL's `in` searches a list, and looks a key up in a map.
func counts(list ref.Val) ref.Val {
	all := map[string]int64{}
	for items := list.(traits.Lister).Iterator(); items.HasNext() == types.True; {
		item := items.Next()
		text, ok := item.(types.String)
		if !ok {
			return types.MaybeNoSuchOverloadErr(item)
		}
		all[string(text)]++
	}
	return types.DefaultTypeAdapter.NativeToValue(all)
}

// duplicates returns the texts that a list has more than once, sorted. CEL's own
// distinct() takes quadratic time.
func duplicates(list ref.Val) ref.Val {
	counted := counts(list)
	all, ok := counted.Value().(map[string]int64)
	if !ok {
		return counted
	}
	maps.DeleteFunc(all, func(_ string, count int64) bool { return count == 1 })
	return types.NewStringList(adapter{}, slices.Sorted(maps.Keys(all)))
}
