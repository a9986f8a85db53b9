// Package api is what the rules and the client both speak of: an object of the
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
	// ErrTransient means that a fault of the passing sort outlasted the retries.
	ErrTransient = errors.New("gave up retrying")
	// ErrNotConnected means that there is no cluster to ask yet.
	ErrNotConnected = errors.New("the provider's connection settings are not known yet. " +
		"Apply the resources that they come from first, or add depends_on so that this waits for them")
)

// OutOfReach reports whether a read was turned away for good: by rights, or for lack of the kind.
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
