// Package api has the types that the rules and the client share: an object of the
// cluster, its address, and the failures that they tell apart.
package api

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// The failures that callers tell apart, with [errors.Is].
var (
	// ErrNotFound means that the server named the object as missing.
	ErrNotFound = errors.New("not found")
	// ErrNotServed means that no API version of the cluster has the kind.
	ErrNotServed = errors.New("not served by this cluster")
	// ErrForbidden is a 403. The server's message says who was refused what.
	ErrForbidden = errors.New("forbidden")
	// ErrExists means that someone else's object has the name.
	ErrExists = errors.New("already exists")
	// ErrDeleting means that the object is on its way out.
	ErrDeleting = errors.New("is being deleted")
	// ErrUncertain wraps a failed create after which the object may exist.
	ErrUncertain = errors.New("the object may have been created")
	// ErrTransient means that a temporary fault outlasted the retries.
	ErrTransient = errors.New("gave up retrying")
	// ErrReadAgain means that an update met a conflict or a passing fault, and must start again at its read.
	ErrReadAgain = errors.New("the object must be read again")
	// ErrReadFailed marks a read that failed for another reason than absence or rights.
	ErrReadFailed = errors.New("the read failed")
	// ErrNotConnected means that there is no cluster to ask yet.
	ErrNotConnected = errors.New("the provider's connection settings are not known yet. " +
		"Apply the resources that they come from first, or add depends_on so that this waits for them")
)

const (
	// ManagedByLabel is on every write of an application, with the value [ManagedBy] unless the configuration gives another.
	ManagedByLabel = "app.kubernetes.io/managed-by"
	// ManagedBy is the value of [ManagedByLabel].
	ManagedBy = "terraform"
)

// The platform puts these labels on what belongs to an application: its HelmRelease, Secrets, pods, Services and claims.
const (
	ApplicationKindLabel = "apps.cozystack.io/application.kind"
	ApplicationNameLabel = "apps.cozystack.io/application.name"
)

// OutOfReach reports whether a read was refused for good: the caller lacks the right, or the cluster lacks the kind.
func OutOfReach(err error) bool {
	return errors.Is(err, ErrForbidden) || errors.Is(err, ErrNotServed)
}

// Resource is a kind as the API serves it.
type Resource struct {
	Group, Kind, Plural string
	// Version is tried first. Empty means v1alpha1.
	Version       string
	ClusterScoped bool
}

// Ref names one object.
type Ref struct {
	Resource
	Namespace, Name string
}

// ID returns namespace/name, or the name alone for an object in no namespace.
func (r Ref) ID() string { return strings.TrimPrefix(r.Namespace+"/"+r.Name, "/") }

// String returns the kind and the id, for messages.
func (r Ref) String() string { return r.Kind + " " + r.ID() }

// Content is the part of an object that a write replaces.
type Content struct {
	// Annotations leave out the provider's own, which have fields.
	Labels, Annotations map[string]string
	Spec                spec.Object
	// CreateID marks the create that made the object. It is empty for one made elsewhere.
	CreateID string
	// Protected says that no destroy may take the object.
	Protected bool
	// WriteOnly are the paths whose secrets must reach no state, whoever reads them.
	WriteOnly []spec.Path
}

// Object is an object as the server answers it, with defaults in its spec.
type Object struct {
	Content
	Kind, Name, Namespace string
	UID, ResourceVersion  string
	Generation            int64
	Created               time.Time
	Deleting              bool
	Finalizers            []string
	Status                spec.Object
	Conditions            []Condition
	// JSON is the whole reply.
	JSON []byte
}

// Condition is one of an object's status conditions.
type Condition struct {
	Type, Status, Reason, Message, LastTransitionTime string
}

func (c Condition) String() string {
	return fmt.Sprintf("%s is %s (%s): %s", c.Type, c.Status, c.Reason, c.Message)
}

// Condition returns the condition of that type, or the zero value.
func (o *Object) Condition(name string) Condition {
	for _, c := range o.Conditions {
		if c.Type == name {
			return c
		}
	}
	return Condition{}
}

// OlderThan reports whether the object predates a resource version. Versions
// that are no numbers cannot be compared, and count as current.
func (o *Object) OlderThan(version string) bool {
	have, errHave := strconv.ParseUint(o.ResourceVersion, 10, 64)
	want, errWant := strconv.ParseUint(version, 10, 64)
	return errHave == nil && errWant == nil && have < want
}
