package kube

import (
	"encoding/json"
	"fmt"
	"maps"
	"strconv"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

const (
	// ManagedByLabel is on every write, with the value [ManagedBy] unless the caller gives another.
	ManagedByLabel = "app.kubernetes.io/managed-by"
	// ManagedBy is the value of [ManagedByLabel].
	ManagedBy = "terraform"

	createIDAnnotation = "terraform.cozystack.io/create-id"
)

// Resource is a kind of application.
type Resource struct {
	Kind   string
	Plural string
}

func (r Resource) in(namespace string) collection {
	return collection{endpoint{appsGroup, firstVersion, r.Plural, r.Kind}, namespace}
}

// Ref names one application.
type Ref struct {
	Resource
	Namespace string
	Name      string
}

// String returns the kind, namespace and name, for messages.
func (r Ref) String() string {
	return fmt.Sprintf("%s %s/%s", r.Kind, r.Namespace, r.Name)
}

func (r Ref) collection() collection {
	return r.in(r.Namespace)
}

// Content is the part of an application that a write replaces.
type Content struct {
	Labels      map[string]string
	Annotations map[string]string
	Spec        spec.Object
}

// App is an application as the server answers it, with defaults in its spec.
type App struct {
	Content
	Name            string
	Namespace       string
	UID             string
	ResourceVersion string
	// CreateID is the one given to [Client.Create], or empty for an object made elsewhere.
	CreateID   string
	Deleting   bool
	Status     spec.Object
	Conditions []Condition
}

// Condition is one of an application's status conditions.
type Condition struct {
	Type               string
	Status             string
	Reason             string
	Message            string
	LastTransitionTime string
}

// OlderThan reports whether the app predates a resource version. Versions that
// are no numbers cannot be compared, and count as current.
func (a *App) OlderThan(version string) bool {
	have, errHave := strconv.ParseUint(a.ResourceVersion, 10, 64)
	want, errWant := strconv.ParseUint(version, 10, 64)
	return errHave == nil && errWant == nil && have < want
}

type metadata struct {
	Name              string            `json:"name"`
	Namespace         string            `json:"namespace"`
	UID               string            `json:"uid,omitempty"`
	ResourceVersion   string            `json:"resourceVersion,omitempty"`
	DeletionTimestamp string            `json:"deletionTimestamp,omitempty"`
	Labels            map[string]string `json:"labels,omitempty"`
	Annotations       map[string]string `json:"annotations,omitempty"`
}

func decodeApp(body []byte) (*App, error) {
	wire, err := decode[struct {
		Metadata     metadata
		Spec, Status json.RawMessage
	}](body)
	if err != nil || wire.Metadata.Name == "" {
		return nil, errUnreadable
	}
	meta := wire.Metadata
	app := &App{
		Content:         Content{Labels: meta.Labels, Annotations: meta.Annotations, Spec: objectOf(wire.Spec)},
		Name:            meta.Name,
		Namespace:       meta.Namespace,
		UID:             meta.UID,
		ResourceVersion: meta.ResourceVersion,
		CreateID:        meta.Annotations[createIDAnnotation],
		Deleting:        meta.DeletionTimestamp != "",
		Status:          objectOf(wire.Status),
	}
	delete(app.Annotations, createIDAnnotation)
	// A status of another shape has no conditions, and must not block a refresh.
	status, _ := decode[struct{ Conditions []Condition }](wire.Status)
	app.Conditions = status.Conditions
	return app, nil
}

// objectOf decodes an object. Anything else, or nothing, is an empty one.
func objectOf(text json.RawMessage) spec.Object {
	value, _ := spec.Decode(text)
	if object, ok := value.(spec.Object); ok {
		return object
	}
	return spec.Object{}
}

func withManagedBy(labels map[string]string) map[string]string {
	all := map[string]string{ManagedByLabel: ManagedBy}
	maps.Copy(all, labels)
	return all
}

// manifest returns the body of a POST, or with a uid that of a PUT.
func manifest(ref Ref, content Content, uid, createID string) func(endpoint) []byte {
	meta := metadata{
		Name:        ref.Name,
		Namespace:   ref.Namespace,
		UID:         uid,
		Labels:      withManagedBy(content.Labels),
		Annotations: map[string]string{},
	}
	maps.Copy(meta.Annotations, content.Annotations)
	if createID != "" {
		meta.Annotations[createIDAnnotation] = createID
	}
	if content.Spec == nil {
		// An admission policy fails on a null spec.
		content.Spec = spec.Object{}
	}
	return func(at endpoint) []byte {
		return []byte(spec.Encode(spec.Object{"apiVersion": at.apiVersion(), "kind": at.kind, "metadata": meta, "spec": content.Spec}))
	}
}
