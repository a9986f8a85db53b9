package fastpath

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

type implementation interface {
	resource.ResourceWithIdentity
	resource.ResourceWithModifyPlan
	resource.ResourceWithValidateConfig
}

// resourceType is a resource with its schemas and types, which the framework would compute again at each call.
type resourceType struct {
	implementation
	schema                  schema.Schema
	shape                   *shape
	identitySchema          identityschema.Schema
	valueType, identityType tftypes.Type
}

// resourceTypes returns a lookup that builds each type on first use, and gives nil for any other name.
func resourceTypes(p provider.Provider) func(name string) *resourceType {
	ctx := context.Background()
	var about provider.MetadataResponse
	p.Metadata(ctx, provider.MetadataRequest{}, &about)
	byName := map[string]func() *resourceType{}
	for _, newResource := range p.Resources(ctx) {
		if r, ok := newResource().(implementation); ok {
			var metadata resource.MetadataResponse
			r.Metadata(ctx, resource.MetadataRequest{ProviderTypeName: about.TypeName}, &metadata)
			byName[metadata.TypeName] = sync.OnceValue(func() *resourceType { return newResourceType(ctx, r) })
		}
	}
	return func(name string) *resourceType {
		if build, ok := byName[name]; ok {
			return build()
		}
		return nil
	}
}

func newResourceType(ctx context.Context, r implementation) *resourceType {
	var value resource.SchemaResponse
	r.Schema(ctx, resource.SchemaRequest{}, &value)
	var identity resource.IdentitySchemaResponse
	r.IdentitySchema(ctx, resource.IdentitySchemaRequest{}, &identity)
	whole := schema.SingleNestedAttribute{Attributes: value.Schema.Attributes, Required: true, DeprecationMessage: value.Schema.DeprecationMessage}
	return &resourceType{
		implementation: r, shape: shapeOf(whole),
		schema: value.Schema, valueType: value.Schema.Type().TerraformType(ctx),
		identitySchema: identity.IdentitySchema, identityType: identity.IdentitySchema.Type().TerraformType(ctx),
	}
}

func (t *resourceType) encode(value tftypes.Value) (*tfprotov6.DynamicValue, error) {
	encoded, err := tfprotov6.NewDynamicValue(t.valueType, value)
	return &encoded, err
}

func (t *resourceType) encodeIdentity(identity tftypes.Value) (*tfprotov6.ResourceIdentityData, error) {
	data, err := tfprotov6.NewDynamicValue(t.identityType, identity)
	return &tfprotov6.ResourceIdentityData{IdentityData: &data}, err
}

// decoder reads the parts of one request.
type decoder struct {
	*resourceType
	// needsFramework is set if a part is missing, null or malformed. The framework then handles the request.
	needsFramework bool
}

func (d *decoder) value(encoded *tfprotov6.DynamicValue, of tftypes.Type) (value tftypes.Value) {
	var err error
	if encoded != nil {
		value, err = encoded.Unmarshal(of)
	}
	d.needsFramework = d.needsFramework || err != nil || value.Type() == nil
	return value
}

func (d *decoder) state(encoded *tfprotov6.DynamicValue) tfsdk.State {
	value := d.value(encoded, d.valueType)
	d.needsFramework = d.needsFramework || value.IsNull()
	return tfsdk.State{Schema: d.schema, Raw: value}
}

func (d *decoder) identity(encoded *tfprotov6.ResourceIdentityData) tfsdk.ResourceIdentity {
	identity := tfsdk.ResourceIdentity{Schema: d.identitySchema, Raw: tftypes.NewValue(d.identityType, nil)}
	if encoded != nil {
		identity.Raw = d.value(encoded.IdentityData, d.identityType)
	}
	return identity
}

// privateState is a pointer to the framework's private state, whose type is internal.
type privateState[T any] interface {
	*T
	SetKey(ctx context.Context, key string, value []byte) diag.Diagnostics
}

// decodePrivate decodes private state. Its third argument only supplies the type, which cannot be
// named here. SetKey rejects the framework's own keys, such as the one that marks an import.
func decodePrivate[T any, P privateState[T]](ctx context.Context, d *decoder, _ P, encoded []byte) P {
	var entries map[string][]byte
	if len(encoded) > 0 && json.Unmarshal(encoded, &entries) != nil {
		d.needsFramework = true
	}
	state := P(new(T))
	for key, value := range entries {
		d.needsFramework = d.needsFramework || state.SetKey(ctx, key, value).HasError()
	}
	return state
}
