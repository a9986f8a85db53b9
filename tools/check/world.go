package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"golang.org/x/mod/semver"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// world is a platform with its applications: what rules see, before or after the upgrade.
type world struct {
	*platform
	// version is the newest that the platform's schemas show a sign of.
	version string
	listed  map[collection]bool
	apps    map[collection]map[string]spec.Object
	others  *otherObjects
}

func newWorld(p *platform, found *snapshot, others *otherObjects) *world {
	version := kind.NewestShown(others.kinds, func(k *kind.Kind) *spec.Schema {
		if served := p.kinds[k.Name]; served != nil && k.Object == nil {
			return served.Schema
		}
		return nil
	})
	return &world{platform: p, version: cmp.Or(p.patch, version), listed: found.listed, apps: map[collection]map[string]spec.Object{}, others: others}
}

func (w *world) atLeast(version string) bool { return semver.Compare(w.version, version) >= 0 }

// add puts an application into the world, if the platform has its kind.
func (w *world) add(live *api.Object, stored spec.Object) {
	in := collection{live.Namespace, live.Kind}
	if w.kinds[live.Kind] == nil {
		return
	}
	if w.apps[in] == nil {
		w.apps[in] = map[string]spec.Object{}
	}
	metadata := spec.Object{"name": live.Name, "namespace": live.Namespace}
	if live.Protected {
		metadata["annotations"] = spec.Object{kind.ProtectedAnnotation: "true"}
	}
	w.apps[in][live.Name] = spec.Object{"kind": live.Kind, "metadata": metadata, "spec": w.kinds[live.Kind].WithDefaults(stored), "status": live.Status}
}

func (w *world) input(app *application, stored spec.Object) expr.Input {
	n := neighbours{w, app.live.Namespace}
	return expr.Input{
		Name: app.live.Name, Namespace: app.live.Namespace, Prefix: app.kind.Prefix, Release: app.kind.Prefix + app.live.Name,
		Written: stored, Spec: w.kinds[app.live.Kind].HelmValues(stored),
		Cluster: n, Finder: n, Lister: n, Version: func() (string, error) { return w.version, nil },
	}
}

// neighbours answers a rule's questions about one namespace.
type neighbours struct {
	*world
	namespace string
}

func (n neighbours) Within(namespace string) expr.Cluster { return neighbours{n.world, namespace} }

// Secret is never read: a check has no use for one, and must not print one.
func (neighbours) Secret(string) (map[string]string, error) { return nil, expr.ErrMissingOrForbidden }

func (n neighbours) List(apiVersion, plural string) (spec.List, error) {
	return n.others.list(apiVersion, plural, n.namespace)
}

func (n neighbours) Object(apiVersion, plural, name string) (spec.Object, error) {
	objects, err := n.List(apiVersion, plural)
	if object := named(objects, name); object != nil || err != nil {
		return object, err
	}
	return nil, expr.ErrMissingOrForbidden
}

func (n neighbours) Apps(kindName string) (spec.List, error) {
	in := collection{n.namespace, kindName}
	if k := n.others.kind(kind.AppsGroup, kindName); k != nil && !n.wasListed(in) {
		return n.others.list(kind.AppsGroup+"/v1alpha1", k.Plural, n.namespace)
	}
	objects := spec.List{}
	for _, name := range slices.Sorted(maps.Keys(n.apps[in])) {
		objects = append(objects, n.apps[in][name])
	}
	return objects, nil
}

// wasListed is also true of a kind that only the upgrade brings, in a namespace that was read.
func (w *world) wasListed(in collection) bool {
	return w.listed[in] || w.listed[collection{kind: in.kind}] || w.apps[in] != nil
}

func (n neighbours) App(kindName, name string) (spec.Object, error) {
	object, err := n.Find("", kindName, name)
	if object == nil {
		return nil, cmp.Or(err, expr.ErrMissingOrForbidden)
	}
	return spec.Member[spec.Object](object, "spec"), nil
}

func (n neighbours) Find(group, kindName, name string) (spec.Object, error) {
	group = cmp.Or(group, kind.AppsGroup)
	if in := (collection{n.namespace, kindName}); group == kind.AppsGroup && n.wasListed(in) {
		return n.apps[in][name], nil
	}
	k, namespace, version := n.others.kind(group, kindName), n.namespace, "v1alpha1"
	if k == nil {
		return nil, expr.ErrMissingOrForbidden
	}
	if k.Object != nil {
		version = k.Object.Version
	}
	if k.ClusterScoped {
		namespace = ""
	}
	objects, err := n.others.list(group+"/"+version, k.Plural, namespace)
	return named(objects, name), err
}

func named(objects spec.List, name string) spec.Object {
	for _, item := range objects {
		if object, _ := item.(spec.Object); spec.Member[string](object, "metadata", "name") == name {
			return object
		}
	}
	return nil
}

// otherObjects lists, once each, what rules ask about beyond the applications that were read.
type otherObjects struct {
	ctx    context.Context
	client *kube.Client
	kinds  []*kind.Kind

	mutex sync.Mutex
	lists map[otherList]otherResult
}

type otherList struct{ apiVersion, plural, namespace string }

type otherResult struct {
	objects spec.List
	err     error
}

func (o *otherObjects) kind(group, name string) *kind.Kind {
	for _, k := range o.kinds {
		if cmp.Or(k.Group, kind.AppsGroup) == group && k.Name == name {
			return k
		}
	}
	return nil
}

func (o *otherObjects) list(apiVersion, plural, namespace string) (spec.List, error) {
	if plural == "secrets" || plural == "tenantsecrets" {
		return nil, expr.ErrMissingOrForbidden
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	key := otherList{apiVersion, plural, namespace}
	result, known := o.lists[key]
	if !known {
		objects, err := o.client.Objects(o.ctx, apiVersion, plural, namespace, kube.Fresh)
		for _, object := range objects {
			result.objects = append(result.objects, object)
		}
		if isForbidden(err) {
			result.err = expr.ErrMissingOrForbidden
		} else if !errors.Is(err, api.ErrNotServed) {
			result.err = err
		}
		o.lists[key] = result
	}
	return result.objects, result.err
}

// failures names the lists that rules lacked: those that failed, and those that the caller may not make.
func (o *otherObjects) failures() (failed, forbidden []string) {
	for key, result := range o.lists {
		what := key.plural
		if key.namespace != "" {
			what += " in namespace " + key.namespace
		}
		if errors.Is(result.err, expr.ErrMissingOrForbidden) {
			forbidden = append(forbidden, what)
		} else if result.err != nil {
			failed = append(failed, fmt.Sprintf("Could not read %s, which a chart rule looks at: %v.", what, result.err))
		}
	}
	slices.Sort(failed)
	slices.Sort(forbidden)
	return failed, forbidden
}
