package sandbox

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Address names an ordinary object. A cluster-scoped one has no namespace.
type Address struct{ Group, Kind, Namespace, Name string }

// Object gives an ordinary object as it is stored, or nil.
func (s *Server) Object(address Address) (found spec.Object) {
	s.withObject(address, func(_ *ordinaryKind, current spec.Object) { found = copyOf(current) })
	return found
}

// CreateObject stores an ordinary object unchecked, with its status, as a controller or a chart would.
func (s *Server) CreateObject(address Address, content spec.Object) {
	defer s.lock()()
	kind, next := s.mustOrdinaryKind(address), copyOf(content)
	metadata := spec.Object{"name": address.Name}
	if !kind.clusterScoped {
		metadata["namespace"] = address.Namespace
		s.addNamespace(address.Namespace)
	}
	maps.Copy(metadata, metadataOf(next))
	next["apiVersion"], next["kind"], next["metadata"] = kind.apiVersion(), kind.kind, metadata
	s.commit(kind, next, s.objects[kind.in(address.Namespace)][address.Name])
}

// EditObject changes any part of an ordinary object, as someone else's write would. The change must not call the server.
func (s *Server) EditObject(address Address, change func(object spec.Object)) bool {
	return s.withObject(address, func(kind *ordinaryKind, current spec.Object) { s.amend(kind, current, change) })
}

// RemoveObject deletes an ordinary object at once, whatever its finalizers.
func (s *Server) RemoveObject(address Address) bool {
	return s.withObject(address, s.finishRemoval)
}

// PauseControllers stops all that acts on ordinary objects: no finalizers, phases or conditions.
func (s *Server) PauseControllers() {
	defer s.lock()()
	s.ordinary.controllers.paused = true
}

// ResumeControllers lets the controllers catch up with every object.
func (s *Server) ResumeControllers() {
	defer s.lock()()
	s.ordinary.controllers.paused = false
	s.notifyControllers()
}

// FailJob makes the backup and restore jobs of a name, which need not exist yet, fail with a message. An empty one ends that.
func (s *Server) FailJob(name, message string) {
	defer s.lock()()
	s.ordinary.controllers.failures[name] = message
}

// Restores counts the restores that have overwritten an application.
func (s *Server) Restores() int {
	defer s.lock()()
	return s.ordinary.controllers.restores
}

// Offer replaces the values of an Option list, such as storageclass. The first storage class is the default one.
func (s *Server) Offer(list string, values ...string) {
	defer s.lock()()
	s.ordinary.offered[list] = append([]string{}, values...)
}

// BreakOption makes an Option list answer 500, as where the kind behind it is not installed.
func (s *Server) BreakOption(list string) {
	defer s.lock()()
	s.ordinary.offered[list] = nil
}

// SetOptionSource says in an application's served schema which Option list a
// field draws on. The keys lead to the field, with "*" for a map's entries or a list's items.
func (s *Server) SetOptionSource(kind, list string, keys ...string) {
	defer s.lock()()
	marked := *s.catalog.mustKind(kind)
	root := object(marked.Schema)
	node := root
	for _, key := range keys {
		switch {
		case key != "*":
			node = at[spec.Object](node, "properties", key)
		case node["items"] != nil:
			node = at[spec.Object](node, "items")
		default:
			node = at[spec.Object](node, "additionalProperties")
		}
	}
	if node == nil {
		panic(fmt.Sprintf("sandbox: a %s has no field %v", kind, keys))
	}
	node["x-cozystack-options"] = spec.Object{"source": list}
	marked.Schema = json.RawMessage(spec.Encode(root))
	known, served := maps.Clone(s.catalog.known), maps.Clone(s.catalog.served)
	known[kind], served[marked.Plural] = &marked, &marked
	s.catalog = newCatalog(s.catalog.version, known, served)
}

func (s *Server) withObject(address Address, act func(*ordinaryKind, spec.Object)) bool {
	defer s.lock()()
	kind := s.mustOrdinaryKind(address)
	current := s.objects[kind.in(address.Namespace)][address.Name]
	if current != nil {
		act(kind, current)
	}
	return current != nil
}

func (s *Server) mustOrdinaryKind(address Address) *ordinaryKind {
	i := slices.IndexFunc(s.ordinary.kinds, func(k *ordinaryKind) bool { return k.group == address.Group && k.kind == address.Kind })
	if i < 0 {
		panic(fmt.Sprintf("sandbox: there is no kind %q in %s", address.Kind, address.Group))
	}
	return s.ordinary.kinds[i]
}
