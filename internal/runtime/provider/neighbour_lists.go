package provider

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const appsAPIVersion = kind.AppsGroup + "/v1alpha1"

// Apps implements [expr.Lister].
func (n neighbours) Apps(kindName string) (spec.List, error) {
	other, known := n.served.cluster.kinds[kindName]
	if !known {
		return nil, fmt.Errorf("this provider does not know the application kind %q", kindName)
	}
	return n.list(appsAPIVersion, other.kind.Plural, other)
}

// List implements [expr.Lister].
func (n neighbours) List(apiVersion, plural string) (spec.List, error) {
	for _, other := range n.served.cluster.objectKinds {
		if resource := other.resource(); resource.Plural == plural && resource.Group+"/"+resource.Version == apiVersion {
			return n.list(apiVersion, plural, other)
		}
	}
	return n.list(apiVersion, plural, nil)
}

// list returns the objects of a resource. other is its kind, or nil if the provider does not manage it.
func (n neighbours) list(apiVersion, plural string, other *servedKind) (spec.List, error) {
	namespace := n.ref.Namespace
	if other != nil && other.kind.ClusterScoped {
		namespace = ""
	}
	freshness := n.freshness
	if other == nil && freshness == kube.Shared {
		// Terraform writes none of these itself, so a list need not be made again after each of an apply's writes.
		freshness = kube.Listed
	}
	live, err := n.served.cluster.client.Objects(n.ctx, apiVersion, plural, namespace, freshness)
	if err != nil && !errors.Is(err, api.ErrNotServed) {
		return nil, classify(err)
	}
	byName := make(map[string]spec.Object, len(live))
	for _, object := range live {
		byName[spec.Member[string](object, "metadata", "name")] = object
	}
	if other != nil && n.seesPlan() {
		n.applyPlan(other, namespace, byName)
	}
	objects := make(spec.List, 0, len(byName))
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		objects = append(objects, byName[name])
	}
	return objects, nil
}

// applyPlan adds, changes and removes the objects of one kind as this run has planned to.
func (n neighbours) applyPlan(other *servedKind, namespace string, byName map[string]spec.Object) {
	for key, value := range n.served.cluster.planned.Range {
		ref, _ := key.(api.Ref)
		if ref != other.ref(namespace, ref.Name) {
			continue
		}
		planned, _ := value.(spec.Object)
		if object := n.asPlanned(other, ref, byName[ref.Name], planned); object != nil {
			byName[ref.Name] = object
		} else {
			delete(byName, ref.Name)
		}
	}
}

// asPlanned returns an object, which may not exist yet, with the spec that this run plans for it. It is nil for one that the run destroys.
func (n neighbours) asPlanned(other *servedKind, ref api.Ref, live, planned spec.Object) spec.Object {
	if planned == nil {
		return nil
	}
	object := maps.Clone(live)
	if object == nil {
		var name spec.Value = spec.Unknown{}
		if ref.Name != "" {
			name = ref.Name
		}
		object = spec.Object{"kind": ref.Kind, "metadata": spec.Object{"name": name, "namespace": ref.Namespace}}
	}
	schema, _ := other.Schema(n.ctx) // On an error it gives the built-in schema, whose defaults will do.
	object["spec"] = schema.WithDefaults(planned)
	return object
}
