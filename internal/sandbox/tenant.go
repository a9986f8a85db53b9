package sandbox

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/outputs"
)

const (
	tenantKind   = "Tenant"
	tenantPrefix = "tenant-"
	rootHost     = "example.org"
)

type namespace struct {
	// host is the domain of the tenant that owns the namespace.
	host        string
	terminating bool
}

// tenantNamespace gives the namespace that a tenant gets for its applications.
func tenantNamespace(parent, name string) string {
	if parent == RootNamespace {
		return tenantPrefix + name
	}
	return parent + "-" + name
}

// ownerOf gives the tenant whose namespace this is, or nil.
func (s *Server) ownerOf(namespace string) *slot {
	cut := strings.LastIndex(namespace, "-")
	if cut < 0 {
		return nil
	}
	parent := namespace[:cut]
	if parent+"-" == tenantPrefix {
		parent = RootNamespace
	}
	return s.live(s.catalog.known[tenantKind], parent, namespace[cut+1:])
}

func (s *Server) addNamespace(name string) *namespace {
	if s.namespaces[name] == nil {
		s.namespaces[name] = &namespace{host: rootHost}
		s.putObject(spec.Object{"apiVersion": "v1", "kind": "Namespace", "metadata": spec.Object{"name": name}})
	}
	return s.namespaces[name]
}

// addRootTenant makes what the platform's installer makes. That release has no
// name label, so a DELETE of it answers 404.
func (s *Server) addRootTenant() {
	s.addNamespace(RootNamespace)
	kind := s.catalog.known[tenantKind]
	if kind == nil {
		return
	}
	root := newRelease(kind, RootNamespace, "root")
	root.setValues(json.RawMessage("{}"))
	delete(root.Labels, nameLabel)
	sl := s.slot(root.Namespace, root.Name)
	s.save(sl, root)
	if s.flux.paused {
		return
	}
	s.holdFinalizer(sl)
	s.install(sl)
	for _, module := range s.slotsIn(RootNamespace) {
		if module != sl && module.current != nil {
			s.install(module)
		}
		s.publish(module)
		module.helm.pass++
	}
}

// installTenant makes a tenant's namespace, and adds and removes its modules.
func (s *Server) installTenant(sl *slot, previous json.RawMessage) {
	tenant := sl.current
	values, before := object(tenant.served), object(previous)
	name := tenantNamespace(tenant.Namespace, tenant.appName())
	inherited := tenant.appName() + "." + s.addNamespace(tenant.Namespace).host
	if name == RootNamespace {
		inherited = rootHost
	}
	*s.addNamespace(name) = namespace{host: cmp.Or(at[string](values, "host"), inherited)}

	for _, module := range outputs.Modules() {
		kind := s.catalog.known[module.Kind]
		if kind == nil {
			continue
		}
		place := s.slot(name, kind.Prefix+module.Name)
		switch wanted := module.Flag == "" || at[bool](values, module.Flag); {
		case wanted && place.current == nil:
			s.save(place, newRelease(kind, name, module.Name))
			s.reconcile(place)
		case !wanted && place.current != nil && at[bool](before, module.Flag):
			s.beginDelete(place)
		}
	}
}

// ownNamespace gives the namespace that goes with a release: a tenant's, other than root's.
func ownNamespace(r *release) (string, bool) {
	name := tenantNamespace(r.Namespace, r.appName())
	return name, r.kind.Kind == tenantKind && name != RootNamespace
}

// removeNamespace takes every application and object in a namespace with it.
func (s *Server) removeNamespace(name string) {
	for _, sl := range s.slotsIn(name) {
		if sl.current != nil {
			s.uninstall(sl)
		}
	}
	for place := range s.objects {
		if place.namespace == name {
			delete(s.objects, place)
		}
	}
	delete(s.namespaces, name)
	s.deleteObject(collection{resource: namespaces}, name)
}

func (s *Server) countLoadBalancers(namespace string) int {
	count := 0
	for _, service := range s.objects[collection{services, namespace}] {
		if len(at[spec.List](service, "status", "loadBalancer", "ingress")) > 0 {
			count++
		}
	}
	return count
}
