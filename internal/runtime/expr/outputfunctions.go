package expr

import (
	"errors"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"github.com/huandu/xstrings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
)

func outputFunctions() []cel.EnvOption {
	return []cel.EnvOption{
		cel.Function("kebabCase", cel.Overload("kebabCase", []*cel.Type{cel.StringType}, cel.StringType, cel.UnaryBinding(kebabCase))),
		method("optionalObject", 3, cel.OptionalType(objectType), optionalObject),
	}
}

// kebabCase is a template's `kebabcase`, from the library that Helm takes it from.
func kebabCase(text ref.Val) ref.Val {
	return types.String(xstrings.ToKebabCase(string(text.(types.String))))
}

// optionalObject gives none for an object that is missing or forbidden. Any other
// failure is an error, so that a temporary fault does not turn an output into null.
// Where data depends on the answer, a forbidden read is an error too.
func optionalObject(in *Input, args []string) ref.Val {
	if in.Cluster == nil || in.NamespaceUnknown {
		return unknown()
	}
	object, err := in.Cluster.Object(args[0], args[1], args[2])
	switch {
	case errors.Is(err, ErrMissingOrForbidden) && (!in.guardsData || !errors.Is(err, api.ErrForbidden)):
		return types.OptionalNone
	case err != nil:
		return types.WrapErr(lookupError{err})
	}
	return types.OptionalOf(toCEL(object))
}
