// Package oldcli words the resources' schemas so that they miss two faults of
// older CLIs. It changes no value's type, and so neither HCL nor state.
package oldcli

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"google.golang.org/grpc/metadata"
)

// terraform19 is the user agent of Terraform 1.9, and of 1.7 to 1.11, to which
// the change makes no difference. A CLI gives its version only after it has the schemas.
const terraform19 = "grpc-go/1.59.0"

// Adapt changes the schemas for the CLI whose call ctx belongs to.
func Adapt(ctx context.Context, resources map[string]*tfprotov6.Schema) {
	agent := metadata.ValueFromIncomingContext(ctx, "user-agent")
	if len(agent) == 0 {
		return // No CLI asks.
	}
	for _, schema := range resources {
		for _, attribute := range schema.Block.Attributes {
			if attribute.NestedType != nil {
				hideDeprecation(attribute)
			}
			if agent[0] == terraform19 {
				markMembers(attribute)
			}
		}
	}
}

// hideDeprecation keeps -generate-config-out from crashing Terraform 1.5 and
// OpenTofu 1.9, as it does on a nested attribute that it means to leave out.
// The framework still warns whoever sets the attribute.
func hideDeprecation(attribute *tfprotov6.SchemaAttribute) {
	attribute.Deprecated, attribute.DeprecationMessage = false, ""
	if attribute.NestedType != nil {
		for _, member := range attribute.NestedType.Attributes {
			hideDeprecation(member)
		}
	}
}

// markMembers makes each member of a sensitive object sensitive itself. Terraform
// 1.9 does so in a refresh but not in a plan, and takes the difference for an
// update. Only a nested attribute can say it, which the other old CLIs crash on.
func markMembers(attribute *tfprotov6.SchemaAttribute) {
	if object, ok := attribute.Type.(tftypes.Object); ok && attribute.Sensitive && !attribute.Optional && !attribute.Required {
		attribute.Type, attribute.NestedType = nil, &tfprotov6.SchemaObject{Nesting: tfprotov6.SchemaObjectNestingModeSingle}
		for _, name := range slices.Sorted(maps.Keys(object.AttributeTypes)) {
			member := &tfprotov6.SchemaAttribute{Name: name, Type: object.AttributeTypes[name], Computed: true}
			attribute.NestedType.Attributes = append(attribute.NestedType.Attributes, member)
		}
	}
	if nested := attribute.NestedType; nested != nil {
		for _, member := range nested.Attributes {
			member.Sensitive = member.Sensitive || attribute.Sensitive && nested.Nesting == tfprotov6.SchemaObjectNestingModeSingle
			markMembers(member)
		}
	}
}
