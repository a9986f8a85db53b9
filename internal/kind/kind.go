// Package kind is the contract between generated code and the runtime: all
// that differs from one application kind to the next, as data.
package kind

import (
	"context"

	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	resourceschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/spec"
)

// Kind describes one application kind. Its functions build their result on
// each call, so that a run pays only for the kinds that it uses.
type Kind struct {
	// Name is the API kind, and Prefix starts the name of its Helm releases.
	Name, Plural, Prefix string
	// TypeName is the Terraform type without the provider's name.
	TypeName string
	// Releases serve the kind: oldest first, previews last.
	Releases []Release
	// Module marks a kind whose objects a tenant makes itself.
	Module bool
	// WriteAccess says who may write the kind, for when the server refuses.
	WriteAccess string

	// The schemas hold spec attributes, write-only twins and outputs. The
	// runtime adds the attributes named in [Reserved].
	ResourceSchema   func(context.Context) resourceschema.Schema
	DataSourceSchema func(context.Context) datasourceschema.Schema

	// Spec returns the root of the spec's fields.
	Spec func() *spec.Field
	// Expand turns the spec attributes of a resource into the spec that they
	// name. Null is an absent key. Other attributes are ignored.
	Expand func(attributes map[string]tftypes.Value) (spec.Object, error)
	// Flatten gives a value for each spec attribute and twin that the object
	// type has. A key that is absent, or that fits no attribute, gives null.
	Flatten func(values spec.Object, in tftypes.Object) map[string]tftypes.Value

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
}
