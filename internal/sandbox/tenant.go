package sandbox

import (
	"cmp"
	"encoding/json"
	"maps"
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
	values      platformValues
	terminating bool
	// used is what a test has said that the namespace uses, by the names of a ResourceQuota.
	used map[string]string
}

// platformValues are the Secret cozystack-values, which every release of a namespace is rendered with.
type platformValues struct {
	// host is the domain of the tenant that owns the namespace.
	host string
	// providers name the nearest tenant that has each of sharedServices.
	providers       [len(sharedServices)]string
	schedulingClass string
}

// sharedServices are the switches of a tenant that those below it inherit.
var sharedServices = [...]string{"etcd", "gateway", "ingress", "monitoring", "seaweedfs"}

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
		s.namespaces[name] = &namespace{values: platformValues{host: rootHost}}
		s.putNamespace(name)
	}
	return s.namespaces[name]
}

func (s *Server) putNamespace(name string) {
	labels := spec.Object{"namespace.cozystack.io/host": s.namespaces[name].values.host}
	s.putObject(spec.Object{"apiVersion": "v1", "kind": "Namespace", "metadata": spec.Object{"name": name, "labels": labels}})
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
	root.Labels[noDeleteLabel] = "true"
	sl := s.slot(root.Namespace, root.Name)
	s.save(sl, root)
	s.reconcile(sl)
	delays := s.flux.delays
	s.flux.delays = EvenDelays(AtOnce)
	s.runFlux()
	s.flux.delays = delays
}

// installTenant makes a tenant's namespace, and adds and removes its modules. Their values stay.
func (s *Server) installTenant(wanted input, previous *release) {
	tenant := wanted.release
	values, before := object(tenant.served), spec.Object{}
	if previous != nil {
		before = object(previous.served)
	}
	name := tenantNamespace(tenant.Namespace, tenant.appName())
	home := s.addNamespace(name)
	home.terminating = false
	s.putTenantQuota(name, tenant)
	// The platform, and not the tenant's chart, writes the values of root.
	if next := wanted.platform.below(name, tenant.appName(), values); name != RootNamespace && next != home.values {
		home.values = next
		s.putNamespace(name)
		for _, sl := range s.slotsIn(name) {
			if sl.current != nil {
				s.reconcile(sl)
			}
		}
	}
	for _, module := range outputs.Modules() {
		kind := s.catalog.known[module.Kind]
		if kind == nil {
			continue
		}
		place := s.slot(name, kind.Prefix+module.Name)
		switch on := module.On(values); {
		case on && place.current == nil:
			made := newRelease(kind, name, module.Name)
			made.chartMade = true
			s.save(place, made)
			s.reconcile(place)
		case !on && place.current != nil && module.On(before):
			s.beginDelete(place)
		}
	}
}

// below gives the values of a tenant's namespace, from those of its parent's.
func (v platformValues) below(namespace, tenant string, values spec.Object) platformValues {
	v.host = cmp.Or(at[string](values, "host"), tenant+"."+v.host)
	v.schedulingClass = cmp.Or(v.schedulingClass, at[string](values, "schedulingClass"))
	for i, service := range sharedServices {
		if at[bool](values, service) {
			v.providers[i] = namespace
		}
	}
	return v
}

// modulesReady says whether a tenant's action may end. It does not wait for a module that it switched off.
func (s *Server) modulesReady(r *release) bool {
	if r.kind.Kind != tenantKind {
		return true
	}
	values := object(r.served)
	for _, module := range outputs.Modules() {
		kind := s.catalog.known[module.Kind]
		if kind == nil || !module.On(values) {
			continue
		}
		if sl := s.live(kind, tenantNamespace(r.Namespace, r.appName()), module.Name); sl == nil || !sl.current.healthy() {
			return false
		}
	}
	return true
}

// ownNamespace gives the namespace that goes with a release: a tenant's, other than root's.
func ownNamespace(r *release) (string, bool) {
	name := tenantNamespace(r.Namespace, r.appName())
	return name, r.kind.Kind == tenantKind && name != RootNamespace
}

// removeNamespace takes every application and object in a namespace with it.
func (s *Server) removeNamespace(name string) {
	for _, sl := range s.slotsIn(name) {
		s.uninstall(sl)
	}
	maps.DeleteFunc(s.flux.orphans, func(where address, _ bool) bool { return where.place.namespace == name })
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
