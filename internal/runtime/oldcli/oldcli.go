// Package oldcli adjusts the resources' schemas to work around bugs in the CLIs, mostly
// in older ones. No value's type changes, so configurations and state stay the same.
package oldcli

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"google.golang.org/grpc/metadata"
)

// terraform17to111 is the user agent of Terraform 1.7 to 1.11. A CLI reports its
// version only after it has read the schemas, so this is all that identifies it here.
const terraform17to111 = "grpc-go/1.59.0"

// Adapt changes the schemas for the CLI that made the call of ctx.
func Adapt(ctx context.Context, resources map[string]*tfprotov6.Schema) {
	agent := metadata.ValueFromIncomingContext(ctx, "user-agent")
	if len(agent) == 0 {
		return // The caller is in this process, and is not a CLI.
	}
	for _, schema := range resources {
		for _, attribute := range schema.Block.Attributes {
			hideDeprecation(attribute)
			if agent[0] == terraform17to111 {
				markMembersSensitive(attribute)
			}
		}
	}
}

// hideDeprecation takes the deprecated mark off an attribute and its members. With the mark,
// -generate-config-out crashes older CLIs on a nested attribute. Newer ones leave the attribute out,
// so the import would delete its value, which may still be in use on an older Cozystack.
// The framework still warns about a configuration that sets one of them.
func hideDeprecation(attribute *tfprotov6.SchemaAttribute) {
	attribute.Deprecated, attribute.DeprecationMessage = false, ""
	if attribute.NestedType != nil {
		for _, member := range attribute.NestedType.Attributes {
			hideDeprecation(member)
		}
	}
}

// markMembersSensitive marks each member of a sensitive object as sensitive itself.
// Terraform 1.9 does that in a refresh but not in a plan, and reports the difference as
// an update. The other versions with its user agent are not affected by the change.
// Only a nested attribute can carry these marks, and that form crashes the other old CLIs.
func markMembersSensitive(attribute *tfprotov6.SchemaAttribute) {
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
			markMembersSensitive(member)
		}
	}
}
