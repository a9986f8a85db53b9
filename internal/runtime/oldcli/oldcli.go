// Package oldcli adjusts the resources' schemas to work around two bugs in older
// CLIs. No value's type changes, so configurations and state stay the same.
package oldcli

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"golang.org/x/mod/semver"
	"google.golang.org/grpc/metadata"
)

// A CLI reports its version only after it has read the schemas. Until then, the
// version of gRPC in its user agent is all that tells one CLI from another.
const (
	terraform17to111 = "v1.59.0"
	openTofu17to110  = "v1.62.1"
	openTofu111      = "v1.76.0" // up to 1.11.9
)

// crashesOnDeprecatedBlocks reports whether -generate-config-out crashes the CLI on a deprecated
// nested attribute. Terraform 1.7 and OpenTofu 1.11.2 fixed that, but the latter looks like 1.11.0.
func crashesOnDeprecatedBlocks(grpcVersion string) bool {
	return semver.Compare(grpcVersion, terraform17to111) < 0 || grpcVersion == openTofu17to110 || grpcVersion == openTofu111
}

// Adapt changes the schemas for the CLI that made the call of ctx.
func Adapt(ctx context.Context, resources map[string]*tfprotov6.Schema) {
	agent := metadata.ValueFromIncomingContext(ctx, "user-agent")
	if len(agent) == 0 {
		return // The caller is in this process, and is not a CLI.
	}
	_, version, _ := strings.Cut(agent[0], "grpc-go/")
	version = "v" + version
	for _, schema := range resources {
		for _, attribute := range schema.Block.Attributes {
			if attribute.NestedType != nil && crashesOnDeprecatedBlocks(version) {
				hideDeprecation(attribute)
			}
			if version == terraform17to111 {
				markMembersSensitive(attribute)
			}
		}
	}
}

// hideDeprecation takes the deprecated mark off an attribute and its members.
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
