package expr

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

var clusterType = cel.OpaqueType("Cluster")

func clusterFunctions() []cel.EnvOption {
	return []cel.EnvOption{
		method("host", 1, cel.StringType, func(in *Input, args []string) ref.Val {
			return textOrUnknown(args[0]+"."+in.Namespace+".svc."+in.ClusterDomain, in.NamespaceUnknown)
		}),
		method("within", 1, clusterType, within),
		lookup("secret", 1, cel.MapType(cel.StringType, cel.StringType), func(cluster Cluster, args []string) (spec.Value, error) {
			return cluster.Secret(args[0])
		}),
		lookup("service", 1, objectType, func(cluster Cluster, args []string) (spec.Value, error) {
			return cluster.Object("v1", "services", args[0])
		}),
		lookup("object", 3, objectType, func(cluster Cluster, args []string) (spec.Value, error) {
			return cluster.Object(args[0], args[1], args[2])
		}),
		lookup("app", 2, objectType, func(cluster Cluster, args []string) (spec.Value, error) {
			return cluster.App(args[0], args[1])
		}),
		listing("apps", 1, func(lister Lister, args []string) (spec.List, error) { return lister.Apps(args[0]) }),
		listing("list", 2, func(lister Lister, args []string) (spec.List, error) { return lister.List(args[0], args[1]) }),
		method("atLeast", 1, cel.BoolType, atLeast),
		method("atLeast", 2, cel.BoolType, atLeast),
		cel.Function("isProtected", cel.Overload("isProtected", []*cel.Type{objectType}, cel.BoolType, cel.UnaryBinding(isProtected))),
		cel.Function("isForbidden", cel.Overload("isForbidden", []*cel.Type{cel.DynType}, cel.BoolType, cel.OverloadIsNonStrict(), cel.UnaryBinding(isForbidden))),
	}
}

// within returns `cluster` for another namespace. The empty one is for cluster-scoped objects.
func within(in *Input, args []string) ref.Val {
	moved := Input{Namespace: args[0], ClusterDomain: in.ClusterDomain, Version: in.Version, guardsData: in.guardsData}
	if in.Cluster != nil {
		moved.Cluster = in.Cluster.Within(args[0])
		moved.Finder, _ = moved.Cluster.(Finder)
		moved.Lister, _ = moved.Cluster.(Lister)
	}
	return clusterValue{&moved}
}

// method declares cluster.<name>, whose arguments are all strings.
func method(name string, arity int, result *cel.Type, call func(*Input, []string) ref.Val) cel.EnvOption {
	parameters := append([]*cel.Type{clusterType}, slices.Repeat([]*cel.Type{cel.StringType}, arity)...)
	return cel.Function(name, cel.MemberOverload(fmt.Sprintf("cluster_%s_%d", name, arity), parameters, result,
		cel.FunctionBinding(func(values ...ref.Val) ref.Val {
			args := make([]string, arity)
			for index, value := range values[1:] {
				args[index] = string(value.(types.String))
			}
			return call(values[0].(clusterValue).in, args)
		})))
}

// lookup declares a method that asks the cluster.
func lookup(name string, arity int, result *cel.Type, read func(Cluster, []string) (spec.Value, error)) cel.EnvOption {
	return method(name, arity, result, func(in *Input, args []string) ref.Val {
		if in.Cluster == nil || in.NamespaceUnknown {
			return unknown()
		}
		value, err := read(in.Cluster, args)
		if err != nil {
			return types.WrapErr(lookupError{err})
		}
		return toCEL(value)
	})
}

// listing declares a method that lists objects.
func listing(name string, arity int, list func(Lister, []string) (spec.List, error)) cel.EnvOption {
	return method(name, arity, cel.ListType(objectType), func(in *Input, args []string) ref.Val {
		if in.Lister == nil || in.NamespaceUnknown {
			return unknown()
		}
		objects, err := list(in.Lister, args)
		if err != nil {
			return types.WrapErr(lookupError{err})
		}
		return toCEL(objects)
	})
}

// atLeast takes the first version that has a change on each release line, oldest first. A fix
// in v1.6.6 and v1.7.2 is missing from v1.7.0, so the cluster is compared with its own line.
func atLeast(in *Input, versions []string) ref.Val {
	if in.Version == nil {
		return unknown()
	}
	shown, err := in.Version()
	if err != nil {
		return types.WrapErr(lookupError{err})
	}
	for _, first := range slices.Backward(versions) {
		if semver.Compare(semver.MajorMinor(shown), semver.MajorMinor(first)) >= 0 {
			return types.Bool(semver.Compare(shown, first) >= 0)
		}
	}
	return types.False
}

func isProtected(value ref.Val) ref.Val {
	object, _ := value.Value().(spec.Object)
	return types.Bool(spec.Member[string](object, "metadata", "annotations", kind.ProtectedAnnotation) == "true")
}

// isForbidden reports whether a value is missing because the caller may not read it. Any other failure stays one.
func isForbidden(value ref.Val) ref.Val {
	switch {
	case errors.Is(failedRead(value), api.ErrForbidden):
		return types.True
	case types.IsUnknownOrError(value):
		return value
	}
	return types.False
}

// lookupError marks a failed read of the cluster, as opposed to an error in the expression.
type lookupError struct{ error }

func (e lookupError) Unwrap() error { return e.error }

// clusterValue is the variable `cluster`. It only carries the input to its methods.
type clusterValue struct{ in *Input }

func (clusterValue) Type() ref.Type        { return clusterType }
func (clusterValue) Value() any            { return nil }
func (clusterValue) Equal(ref.Val) ref.Val { return types.False }

func (clusterValue) ConvertToType(to ref.Type) ref.Val {
	return types.WrapErr(fmt.Errorf("cluster cannot be converted to %s", to.TypeName()))
}

func (clusterValue) ConvertToNative(reflect.Type) (any, error) {
	return nil, errors.New("cluster cannot be converted to a Go value")
}
