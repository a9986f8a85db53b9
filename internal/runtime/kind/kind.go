// Package kind is the contract between generated code and the runtime: all
// that differs from one kind to the next, as data.
package kind

import "github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"

// AppsGroup is the API group of applications.
const AppsGroup = "apps.cozystack.io"

// Kind describes one kind of the API.
type Kind struct {
	// Group is the API group. Empty means [AppsGroup].
	Group string
	// Name is the API kind, and Prefix starts the name of its Helm releases.
	Name, Plural, Prefix string
	// ClusterScoped marks a kind whose objects are in no namespace.
	ClusterScoped bool
	// TypeName is the Terraform type without the provider's name.
	TypeName string
	// Releases serve the kind: oldest first, previews last.
	Releases []Release
	// Module marks a kind whose objects a tenant makes itself.
	Module bool
	// HoldsWorker marks a kind whose Helm action waits for inner releases, and
	// keeps one of Flux's few workers from them meanwhile.
	HoldsWorker bool
	// Supplies (JSON text) holds top-level values that the chart needs and its
	// schema lacks. Each is stored unless the spec has that key.
	Supplies string
	// OwnNamespace leads from the status to the name of a namespace that is
	// deleted with the object. Most kinds have none.
	OwnNamespace spec.Path
	// WriteAccess says who may write the kind, for when the server refuses.
	WriteAccess string
	// Object is nil for an application.
	Object *Object

	// Spec builds the spec's fields on each call, so that a run pays only for the kinds that it uses.
	Spec func() *spec.Field

	Rules   []Rule
	Outputs []Output
}

// Release is a point in upstream's history.
type Release struct {
	Name    string
	Preview bool
}

// Reserved are the top-level attribute names that the runtime adds to every kind.
var Reserved = []string{
	"id", "name", "namespace", "uid", "metadata", "extra_spec", "unmanaged_fields",
	"ready", "chart_version", "wait_for_ready", "wait_for_workloads", "wait_timeout", "timeouts",
	"deletion_protection", "adoption_digest",
}
