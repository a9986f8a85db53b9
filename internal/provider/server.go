package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Protocol is the part of the plugin protocol that the provider speaks.
type Protocol interface {
	tfprotov6.ProviderServer
	tfprotov6.ListResourceServer
}

// server is the framework's server, but for what it gets wrong.
type server struct{ Protocol }

// NewServer returns the provider as Terraform talks to it.
func NewServer(options Options) Protocol {
	return server{providerserver.NewProtocol6(New(options))().(Protocol)}
}

// GenerateResourceConfig turns an imported state into configuration. The
// framework's own drops each "" and each deprecated attribute, which would plan a change.
func (s server) GenerateResourceConfig(ctx context.Context, req *tfprotov6.GenerateResourceConfigRequest) (*tfprotov6.GenerateResourceConfigResponse, error) {
	schemas, err := s.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
	if err != nil || schemas.ResourceSchemas[req.TypeName] == nil || req.State == nil {
		return s.Protocol.GenerateResourceConfig(ctx, req)
	}
	schema := schemas.ResourceSchemas[req.TypeName]
	state, err := req.State.Unmarshal(schema.ValueType())
	if err != nil {
		return nil, err
	}
	values := attributesOf(state)
	for _, attribute := range schema.Block.Attributes {
		if attribute.Computed && !attribute.Optional {
			values.setNull(attribute.Name)
		}
	}
	config, err := tfprotov6.NewDynamicValue(state.Type(), values.value(state.Type()))
	return &tfprotov6.GenerateResourceConfigResponse{Config: &config}, err
}
