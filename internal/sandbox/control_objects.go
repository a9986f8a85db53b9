package sandbox

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"strconv"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/outputs"
)

// Stored gives an application's values as they are stored, without defaults.
func (s *Server) Stored(kind, namespace, name string) (values spec.Object, found bool) {
	found = s.with(kind, namespace, name, func(sl *slot) { values = object(sl.current.values) })
	return values, found
}

// Metadata gives an application's labels and annotations.
func (s *Server) Metadata(kind, namespace, name string) (labels, annotations map[string]string, found bool) {
	found = s.with(kind, namespace, name, func(sl *slot) {
		labels, annotations = cutPrefix(sl.current.Labels), cutPrefix(sl.current.Annotations)
	})
	return labels, annotations, found
}

// Names gives the sorted names of a kind's applications in a namespace, those being deleted included.
func (s *Server) Names(kind, namespace string) []string {
	defer s.lock()()
	wanted := s.catalog.mustKind(kind)
	var names []string
	for _, sl := range s.slotsIn(namespace) {
		if sl.current != nil && sl.current.kind.Kind == wanted.Kind {
			names = append(names, sl.current.appName())
		}
	}
	return names
}

// Store replaces an application's values, as someone else's write to its release
// would. It creates the application, and its namespace, if they are missing.
func (s *Server) Store(kind, namespace, name string, values spec.Object) {
	defer s.lock()()
	s.store(s.catalog.mustKind(kind), namespace, name, values)
}

func (s *Server) store(wanted *appKind, namespace, name string, values spec.Object) {
	text := mustCanonical(values)
	sl := s.slot(namespace, wanted.Prefix+name)
	next := newRelease(wanted, namespace, name)
	if sl.current != nil {
		if bytes.Equal(sl.current.values, text) {
			return
		}
		next = *sl.current
		next.Generation++
	}
	next.setValues(text)
	s.addNamespace(namespace)
	s.save(sl, next)
	s.reconcile(sl)
}

// Remove deletes an application at once, with all that it installed.
func (s *Server) Remove(kind, namespace, name string) bool {
	return s.with(kind, namespace, name, s.uninstall)
}

// BeginDelete does what someone else's DELETE does. While Flux is paused, a finalizer keeps the application.
func (s *Server) BeginDelete(kind, namespace, name string) bool {
	return s.with(kind, namespace, name, s.beginDelete)
}

// SetMetadata adds labels and annotations to an application, and keeps its others.
func (s *Server) SetMetadata(kind, namespace, name string, labels, annotations map[string]string) bool {
	return s.EditRelease(kind, namespace, name, ReleaseEdit{Labels: addPrefix(labels), Annotations: addPrefix(annotations)})
}

// ReleaseEdit is a controller's change to a HelmRelease. What is nil or empty stays as it is.
type ReleaseEdit struct {
	// Labels and Annotations are added to the release's own, with no prefix.
	Labels, Annotations map[string]string
	// Finalizers replace the release's. Without any, one that is being deleted goes.
	Finalizers *[]string
	Suspend    *bool
	// Version is the last attempted chart version.
	Version string
}

// EditRelease changes the HelmRelease behind an application.
func (s *Server) EditRelease(kind, namespace, name string, edit ReleaseEdit) bool {
	return s.with(kind, namespace, name, func(sl *slot) {
		generation := sl.current.Generation
		s.edit(sl, edit.apply)
		if r := sl.current; r.DeletionTimestamp != nil && len(r.Finalizers) == 0 {
			s.uninstall(sl)
		} else if r.Generation != generation {
			s.reconcile(sl)
		}
	})
}

func (e ReleaseEdit) apply(next *release) {
	next.Labels, next.Annotations = maps.Clone(next.Labels), maps.Clone(next.Annotations)
	maps.Copy(next.Labels, e.Labels)
	maps.Copy(next.Annotations, e.Annotations)
	if e.Finalizers != nil {
		next.Finalizers = *e.Finalizers
	}
	if e.Suspend != nil && *e.Suspend != next.suspended {
		next.suspended = *e.Suspend
		next.Generation++
	}
	if e.Version != "" {
		next.status.attemptedVersion = e.Version
	}
}

// AddNamespace makes a namespace that no tenant owns.
func (s *Server) AddNamespace(name string) {
	defer s.lock()()
	s.addNamespace(name)
}

// PutObject creates or replaces an object outside the apps group, such as a
// Service or a Role. It needs apiVersion, kind and metadata.
func (s *Server) PutObject(plain spec.Object) {
	defer s.lock()()
	if place, name := s.locate(plain); place.resource == namespaces {
		s.addNamespace(name)
	}
	s.putObject(object(mustCanonical(plain)))
}

// PutSecret creates or replaces a Secret from plain text. An exposed one is a tenant secret too.
func (s *Server) PutSecret(namespace, name string, data map[string]string, exposed bool) {
	s.PutObject(spec.Object{
		"apiVersion": secrets.apiVersion, "kind": secrets.kind, "data": outputs.SecretData(data),
		"metadata": spec.Object{"name": name, "namespace": namespace, "labels": spec.Object{outputs.ExposedLabel: strconv.FormatBool(exposed)}},
	})
}

// DeleteSecret removes a Secret. If an earlier application left it, its successor's operator then makes its own.
func (s *Server) DeleteSecret(namespace, name string) bool {
	defer s.lock()()
	where := address{collection{secrets, namespace}, name}
	found := s.deleteObject(where.place, name)
	if s.flux.orphans[where] {
		delete(s.flux.orphans, where)
		s.republish(where)
	}
	return found
}

// Secret gives the data of a Secret, exposed or not, as plain text.
func (s *Server) Secret(namespace, name string) (map[string]string, bool) {
	defer s.lock()()
	secret, found := s.objects[collection{secrets, namespace}][name]
	data := map[string]string{}
	for key, value := range at[spec.Object](secret, "data") {
		text, _ := base64.StdEncoding.DecodeString(at[string](value))
		data[key] = string(text)
	}
	return data, found
}

// with takes the lock, and acts on an application if it exists.
func (s *Server) with(kind, namespace, name string, act func(*slot)) bool {
	defer s.lock()()
	sl := s.live(s.catalog.mustKind(kind), namespace, name)
	if sl != nil {
		act(sl)
	}
	return sl != nil
}

func mustCanonical(values spec.Object) json.RawMessage {
	text, err := canonical(json.RawMessage(spec.Encode(values)))
	if err != nil {
		panic(fmt.Sprintf("sandbox: the values cannot be stored: %v", err))
	}
	return text
}

// ReleaseLabels gives all the labels of an application's HelmRelease, or nil if there is none.
func (s *Server) ReleaseLabels(kind, namespace, name string) (labels map[string]string) {
	s.with(kind, namespace, name, func(sl *slot) { labels = maps.Clone(sl.current.Labels) })
	return labels
}
