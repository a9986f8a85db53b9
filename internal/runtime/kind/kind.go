// Package kind defines the data in which generated code describes each API
// kind to the runtime. Everything that differs between kinds is in that data.
package kind

import "github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"

// AppsGroup is the API group of applications.
const AppsGroup = "apps.cozystack.io"

// ProtectedAnnotation is "true" on an object that has deletion protection.
const ProtectedAnnotation = "terraform.cozystack.io/deletion-protection"

// Kind describes one kind of the API.
type Kind struct {
	// Group is the API group. Empty means [AppsGroup].
	Group string
	// Name is the API kind and Plural its resource. An application's Helm release is named Prefix plus the object's name.
	Name, Plural, Prefix string
	// ClusterScoped marks a kind whose objects are in no namespace.
	ClusterScoped bool
	// TypeName is the Terraform type without the provider's name.
	TypeName string
	// Releases are the Cozystack releases that have the kind: oldest first, previews last.
	Releases []Release
	// Module marks a kind whose objects the Tenant chart creates, so that Terraform adopts them instead.
	Module bool
	// HoldsWorker marks a kind whose install waits for nested HelmReleases. It occupies one of
	// Flux's few workers meanwhile, so too many at once would leave none for those releases.
	HoldsWorker bool
	// WorkloadsWhen, in CEL, says whether the condition WorkloadsReady can ever become true. Empty means always.
	WorkloadsWhen string
	// Supplies (JSON text) holds top-level values that the chart needs and its
	// schema lacks. Each is stored unless the spec has that key.
	Supplies string
	// OmitToDelete are top-level keys of the spec that may be left out of the update which
	// precedes a delete, if the server rejects that update as invalid.
	OmitToDelete []string
	// OwnNamespace is the path, within the status, of the name of a namespace that is
	// deleted with the object. Most kinds have none.
	OwnNamespace spec.Path
	// WriteAccess says who may write the kind. It is added to the error when a write is forbidden.
	WriteAccess string
	// Object is nil for an application.
	Object *Object

	// Spec builds the spec's fields on each call, so that a run pays only for the kinds that it uses.
	Spec func() *spec.Field

	// Hidden are the paths of the schema's fields that have no attribute.
	Hidden []spec.Path
	// Signs are the traits of this kind's schema that reveal the cluster's version.
	Signs []Sign

	Rules   []Rule
	Outputs []Output
}

// Release is a version of Cozystack that the provider was generated from. A preview is
// a branch or a reconstruction, not a published tag.
type Release struct {
	Name    string
	Preview bool
}

// Reserved are the top-level attribute names that the runtime adds to every kind.
var Reserved = []string{
	"id", "name", "namespace", "uid", "metadata", "extra_spec", "unmanaged_fields",
	"ready", "workloads_ready", "chart_version", "wait_for_ready", "wait_for_workloads", "wait_timeout", "timeouts",
	"deletion_protection", "adoption_digest",
}
