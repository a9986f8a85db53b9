package codec

import (
	"context"

	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	resourceschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// Kind is a kind with its Terraform side: its schemas, and the way between
// their values and a spec.
type Kind struct {
	*kind.Kind

	// The schemas hold spec attributes, write-only attributes and outputs. The
	// runtime adds the attributes named in [kind.Reserved].
	ResourceSchema   func(context.Context) resourceschema.Schema
	DataSourceSchema func(context.Context) datasourceschema.Schema

	// Expand turns the spec attributes of a resource into the spec that they
	// name. Null is an absent key. Other attributes are ignored.
	Expand func(attributes map[string]tftypes.Value) (spec.Object, error)
	// Flatten gives a value for each spec attribute, write-only ones included, that the object
	// type has. A key that is absent, or that fits no attribute, gives null.
	Flatten func(values spec.Object, in tftypes.Object) map[string]tftypes.Value
}
