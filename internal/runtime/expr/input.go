package expr

import (
	"errors"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Input is what an expression sees of one application. Its specs may hold
// [spec.Unknown], and are never changed.
type Input struct {
	// Release is the name of the Helm release: Prefix, then Name.
	Name, Namespace, Release, Prefix, ClusterDomain string
	// Spec, in a rule, is the values that the chart receives. In an output it is the spec that the server returns.
	Spec spec.Object
	// Written is the spec as stored, without defaults. Only rules see it.
	Written spec.Object
	// Old is Spec before the change. Only update rules and [Output.MayChange] see it.
	Old spec.Object
	// Status is the object's status. Outputs see it, and update rules see it as it is before the change.
	Status spec.Object
	// Object is an ordinary object as it is stored. Only outputs and [Progress] see it.
	Object spec.Object

	// These are set while Terraform does not know the name or the namespace yet.
	NameUnknown, NamespaceUnknown bool
	// Cluster is nil when there is no connection. Its functions then give unknown values.
	Cluster Cluster
	// Finder and Lister may be nil too.
	Finder Finder
	Lister Lister
	// Version returns the newest Cozystack version that the cluster shows a [kind.Sign] of, or "" if
	// it shows none. If Version is nil, cluster.atLeast is unknown.
	Version func() (string, error)

	// guardsData keeps a forbidden read from passing for a missing object.
	guardsData bool
	// bound has the bindings that are the same for all targets, as far as they are computed.
	bound map[*binding]ref.Val
}

// ErrMissingOrForbidden marks the error of a [Cluster] for an object that is missing or forbidden.
var ErrMissingOrForbidden = errors.New("missing or forbidden")

// Cluster reads other objects in the application's namespace.
type Cluster interface {
	// Secret returns a Secret's decoded data.
	Secret(name string) (map[string]string, error)
	// Object returns a whole object.
	Object(apiVersion, plural, name string) (spec.Object, error)
	// App returns the spec of another application: as this run has planned it, or else live.
	App(kind, name string) (spec.Object, error)
	// Within returns the same for another namespace.
	Within(namespace string) Cluster
}

// Lister lists other objects in the application's namespace, whole and sorted by name. They have
// the spec that this run has planned for them, and those that it plans to destroy are left out.
// A kind that the cluster does not serve has no objects.
type Lister interface {
	// Apps returns the applications of a kind.
	Apps(kind string) (spec.List, error)
	// List returns the objects of any other resource.
	List(apiVersion, plural string) (spec.List, error)
}

// variable returns the value of a name that does not depend on `self`.
func (in *Input) variable(name string) (ref.Val, bool) {
	switch name {
	case "name":
		return textOrUnknown(in.Name, in.NameUnknown), true
	case "release":
		return textOrUnknown(in.Release, in.NameUnknown), true
	case "ns":
		return textOrUnknown(in.Namespace, in.NamespaceUnknown), true
	case "prefix":
		return types.String(in.Prefix), true
	case "clusterDomain":
		return types.String(in.ClusterDomain), true
	case "spec":
		return toCEL(in.Spec), true
	case "written":
		return toCEL(in.Written), true
	case "old":
		return toCEL(in.Old), true
	case "status", "oldStatus":
		return toCEL(in.Status), true
	case "object":
		return toCEL(in.Object), true
	case "cluster":
		return clusterValue{in}, true
	}
	return nil, false
}

func textOrUnknown(text string, isUnknown bool) ref.Val {
	if isUnknown {
		return unknown()
	}
	return types.String(text)
}
