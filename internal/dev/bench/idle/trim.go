package main

import (
	"context"
	"fmt"
	"maps"
	"os"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// GetProviderSchema leaves out the part that BENCH_WITHOUT names, to show what that costs the CLI.
func (i idle) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	resp, err := i.ProviderServer.GetProviderSchema(ctx, req)
	if err != nil {
		return nil, err
	}
	switch part := os.Getenv("BENCH_WITHOUT"); part {
	case "":
	case "descriptions":
		eachAttribute(resp, func(a *tfprotov6.SchemaAttribute) { a.Description = "" })
	case "nesting":
		eachAttribute(resp, unnest)
	case "list and ephemeral schemas":
		resp.ListResourceSchemas, resp.EphemeralResourceSchemas = nil, nil
	case "other types":
		resp.ListResourceSchemas, resp.EphemeralResourceSchemas, resp.DataSourceSchemas = nil, nil, nil
		maps.DeleteFunc(resp.ResourceSchemas, func(name string, _ *tfprotov6.Schema) bool { return name != os.Getenv("BENCH_TYPE") })
	default:
		return nil, fmt.Errorf("BENCH_WITHOUT: the schema has no part %q", part)
	}
	return resp, nil
}

// eachAttribute visits members before what holds them.
func eachAttribute(resp *tfprotov6.GetProviderSchemaResponse, visit func(*tfprotov6.SchemaAttribute)) {
	var walk func([]*tfprotov6.SchemaAttribute)
	walk = func(attributes []*tfprotov6.SchemaAttribute) {
		for _, a := range attributes {
			if a.NestedType != nil {
				walk(a.NestedType.Attributes)
			}
			visit(a)
		}
	}
	for _, schemas := range []map[string]*tfprotov6.Schema{resp.ResourceSchemas, resp.DataSourceSchemas, resp.EphemeralResourceSchemas} {
		for _, schema := range schemas {
			walk(schema.Block.Attributes)
		}
	}
}

// unnest gives a nested attribute a plain type. Its members lose their own descriptions and flags.
func unnest(a *tfprotov6.SchemaAttribute) {
	if a.NestedType == nil {
		return
	}
	object := tftypes.Object{AttributeTypes: map[string]tftypes.Type{}, OptionalAttributes: map[string]struct{}{}}
	for _, member := range a.NestedType.Attributes {
		object.AttributeTypes[member.Name], object.OptionalAttributes[member.Name] = member.Type, struct{}{}
	}
	switch a.NestedType.Nesting {
	case tfprotov6.SchemaObjectNestingModeList:
		a.Type = tftypes.List{ElementType: object}
	case tfprotov6.SchemaObjectNestingModeMap:
		a.Type = tftypes.Map{ElementType: object}
	default:
		a.Type = object
	}
	a.NestedType = nil
}
