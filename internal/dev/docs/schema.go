package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
)

var nestingModes = map[tfprotov6.SchemaObjectNestingMode]tfjson.SchemaNestingMode{
	tfprotov6.SchemaObjectNestingModeSingle: tfjson.SchemaNestingModeSingle,
	tfprotov6.SchemaObjectNestingModeList:   tfjson.SchemaNestingModeList,
	tfprotov6.SchemaObjectNestingModeSet:    tfjson.SchemaNestingModeSet,
	tfprotov6.SchemaObjectNestingModeMap:    tfjson.SchemaNestingModeMap,
}

// exportSchemas gives what `terraform providers schema -json` would print, as
// far as the docs use it, so that generating needs no CLI.
func exportSchemas(ctx context.Context, server tfprotov6.ProviderServer) (*tfjson.ProviderSchemas, error) {
	schemas, err := server.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		return nil, err
	}
	identities, err := server.GetResourceIdentitySchemas(ctx, &tfprotov6.GetResourceIdentitySchemasRequest{})
	if err != nil {
		return nil, err
	}
	var e exporter
	for _, diagnostic := range slices.Concat(schemas.Diagnostics, identities.Diagnostics) {
		e.problems = append(e.problems, fmt.Errorf("%s: %s", diagnostic.Summary, diagnostic.Detail))
	}
	if e.problems != nil {
		return nil, errors.Join(e.problems...)
	}
	exported := &tfjson.ProviderSchemas{
		FormatVersion: "1.0",
		Schemas: map[string]*tfjson.ProviderSchema{providerName: {
			ConfigSchema:             e.schema(schemas.Provider),
			ResourceSchemas:          mapValues(schemas.ResourceSchemas, e.schema),
			DataSourceSchemas:        mapValues(schemas.DataSourceSchemas, e.schema),
			EphemeralResourceSchemas: mapValues(schemas.EphemeralResourceSchemas, e.schema),
			ListResourceSchemas:      mapValues(schemas.ListResourceSchemas, e.schema),
			ActionSchemas:            mapValues(schemas.ActionSchemas, e.action),
			ResourceIdentitySchemas:  mapValues(identities.IdentitySchemas, e.identity),
		}},
	}
	return exported, errors.Join(e.problems...)
}

// exporter converts schemas from the plugin protocol, and collects what it cannot convert.
type exporter struct {
	problems []error
}

func (e *exporter) schema(in *tfprotov6.Schema) *tfjson.Schema {
	for _, block := range in.Block.BlockTypes {
		e.problems = append(e.problems, fmt.Errorf("%s is a block; the docs know only attributes", block.TypeName))
	}
	return &tfjson.Schema{Block: &tfjson.SchemaBlock{
		Attributes:  e.attributes(in.Block.Attributes),
		Description: in.Block.Description,
		Deprecated:  in.Block.Deprecated,
	}}
}

func (e *exporter) action(in *tfprotov6.ActionSchema) *tfjson.ActionSchema {
	return &tfjson.ActionSchema{Block: e.schema(in.Schema).Block}
}

func (e *exporter) attributes(in []*tfprotov6.SchemaAttribute) map[string]*tfjson.SchemaAttribute {
	out := make(map[string]*tfjson.SchemaAttribute, len(in))
	for _, a := range in {
		attribute := &tfjson.SchemaAttribute{
			Description: a.Description,
			Deprecated:  a.Deprecated,
			Required:    a.Required,
			Optional:    a.Optional,
			Computed:    a.Computed,
			Sensitive:   a.Sensitive,
			WriteOnly:   a.WriteOnly,
		}
		if a.NestedType == nil {
			attribute.AttributeType = e.valueType(a.Type)
		} else {
			attribute.AttributeNestedType = &tfjson.SchemaNestedAttributeType{
				Attributes:  e.attributes(a.NestedType.Attributes),
				NestingMode: nestingModes[a.NestedType.Nesting],
			}
		}
		out[a.Name] = attribute
	}
	return out
}

func (e *exporter) identity(in *tfprotov6.ResourceIdentitySchema) *tfjson.IdentitySchema {
	out := &tfjson.IdentitySchema{Attributes: map[string]*tfjson.IdentityAttribute{}}
	for _, a := range in.IdentityAttributes {
		out.Attributes[a.Name] = &tfjson.IdentityAttribute{
			IdentityType:      e.valueType(a.Type),
			Description:       a.Description,
			RequiredForImport: a.RequiredForImport,
			OptionalForImport: a.OptionalForImport,
		}
	}
	return out
}

func (e *exporter) valueType(in tftypes.Type) (out cty.Type) {
	text, err := in.MarshalJSON() //nolint:staticcheck // The JSON form is the only bridge between the two type systems.
	if err == nil {
		err = out.UnmarshalJSON(text)
	}
	if err != nil {
		e.problems = append(e.problems, err)
	}
	return out
}

func mapValues[In, Out any](in map[string]In, convert func(In) Out) map[string]Out {
	out := make(map[string]Out, len(in))
	for key, value := range in {
		out[key] = convert(value)
	}
	return out
}
