package provider

import (
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/fastpath"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/oldcli"
)

// server wraps the framework's server, and corrects some of its answers.
type server struct {
	fastpath.Protocol
	schemas func() (*tfprotov6.GetProviderSchemaResponse, error)
}

// NewServer returns the provider as Terraform talks to it.
func NewServer(options Options) fastpath.Protocol {
	p := New(options)
	framework := fastpath.WithShortcuts(providerserver.NewProtocol6(p)().(fastpath.Protocol), p, privateKey)
	s := server{Protocol: framework}
	s.schemas = sync.OnceValues(func() (*tfprotov6.GetProviderSchemaResponse, error) {
		return framework.GetProviderSchema(context.Background(), &tfprotov6.GetProviderSchemaRequest{})
	})
	return s
}

// GetProviderSchema announces GenerateResourceConfig, which the framework forgets to.
func (s server) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	resp, err := s.Protocol.GetProviderSchema(ctx, req)
	if err == nil {
		resp.ServerCapabilities.GenerateResourceConfig = true
		oldcli.Adapt(ctx, resp.ResourceSchemas)
	}
	return resp, err
}

// ValidateResourceConfig drops the framework's complaints about the members of a
// list item that is not known yet, which it takes for null. It also rewords the
// complaint about invalid JSON, which quotes the whole text with any secret in it.
func (s server) ValidateResourceConfig(ctx context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	resp, err := s.Protocol.ValidateResourceConfig(ctx, req)
	if err != nil || len(resp.Diagnostics) == 0 {
		return resp, err
	}
	for _, d := range resp.Diagnostics {
		if d.Summary == "Invalid JSON String Value" {
			d.Detail = "The value must be JSON, such as jsonencode gives. It is not shown here, because it may hold a secret."
		}
	}
	schemas, err := s.schemas()
	if err != nil || schemas.ResourceSchemas[req.TypeName] == nil {
		return resp, err
	}
	config, err := req.Config.Unmarshal(schemas.ResourceSchemas[req.TypeName].ValueType())
	resp.Diagnostics = slices.DeleteFunc(resp.Diagnostics, func(d *tfprotov6.Diagnostic) bool {
		reached, rest, _ := tftypes.WalkAttributePath(config, d.Attribute)
		parent, ok := reached.(tftypes.Value)
		return err == nil && ok && len(rest.Steps()) > 0 && !parent.IsKnown()
	})
	return resp, nil
}

// GenerateResourceConfig turns an imported state into configuration. The
// framework's own drops each "" and each deprecated attribute, which would plan a change.
func (s server) GenerateResourceConfig(ctx context.Context, req *tfprotov6.GenerateResourceConfigRequest) (*tfprotov6.GenerateResourceConfigResponse, error) {
	schemas, err := s.schemas()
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
