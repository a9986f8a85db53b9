package catalog

import (
	"testing"

	datasourceschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	resourceschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
)

// attribute is what the attributes of resources and data sources share.
type attribute interface {
	IsSensitive() bool
	IsWriteOnly() bool
	IsComputed() bool
	IsOptional() bool
	IsRequired() bool
}

func resourceAttributes(t *testing.T, k *codec.Kind) map[string]attribute {
	return flatten(k.ResourceSchema(t.Context()).Attributes, func(parent resourceschema.Attribute) map[string]resourceschema.Attribute {
		switch parent := parent.(type) {
		case resourceschema.SingleNestedAttribute:
			return parent.Attributes
		case resourceschema.ListNestedAttribute:
			return parent.NestedObject.Attributes
		case resourceschema.MapNestedAttribute:
			return parent.NestedObject.Attributes
		}
		return nil
	})
}

func dataSourceAttributes(t *testing.T, k *codec.Kind) map[string]attribute {
	return flatten(k.DataSourceSchema(t.Context()).Attributes, func(parent datasourceschema.Attribute) map[string]datasourceschema.Attribute {
		switch parent := parent.(type) {
		case datasourceschema.SingleNestedAttribute:
			return parent.Attributes
		case datasourceschema.ListNestedAttribute:
			return parent.NestedObject.Attributes
		case datasourceschema.MapNestedAttribute:
			return parent.NestedObject.Attributes
		}
		return nil
	})
}

// flatten returns the attributes at every depth, by their dotted names.
func flatten[A attribute](level map[string]A, children func(A) map[string]A) map[string]attribute {
	all := map[string]attribute{}
	for name, parent := range level {
		all[name] = parent
		for rest, child := range flatten(children(parent), children) {
			all[name+"."+rest] = child
		}
	}
	return all
}
