package expr

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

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
	}
}

// within gives `cluster` as an application of another namespace has it.
func within(in *Input, args []string) ref.Val {
	moved := Input{Namespace: args[0], ClusterDomain: in.ClusterDomain}
	if in.Cluster != nil {
		moved.Cluster = in.Cluster.Within(args[0])
		moved.Finder, _ = moved.Cluster.(Finder)
	}
	return clusterValue{&moved}
}

// method declares cluster.<name>, whose arguments are all strings.
func method(name string, arity int, result *cel.Type, call func(*Input, []string) ref.Val) cel.EnvOption {
	parameters := append([]*cel.Type{clusterType}, slices.Repeat([]*cel.Type{cel.StringType}, arity)...)
	return cel.Function(name, cel.MemberOverload("cluster_"+name, parameters, result,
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

// lookupError tells an error of the [Cluster] from those of the expression.
type lookupError struct{ error }

func (e lookupError) Unwrap() error { return e.error }

// clusterValue is the variable `cluster`. It only carries the input to its methods.
type clusterValue struct{ in *Input }

func (clusterValue) Type() ref.Type        { return clusterType }
func (clusterValue) Value() any            { return nil }
func (clusterValue) Equal(ref.Val) ref.Val { return types.False }

func (clusterValue) ConvertToType(to ref.Type) ref.Val {
	return types.WrapErr(fmt.Errorf("cluster is no %s", to.TypeName()))
}

func (clusterValue) ConvertToNative(reflect.Type) (any, error) {
	return nil, errors.New("cluster has no value")
}
