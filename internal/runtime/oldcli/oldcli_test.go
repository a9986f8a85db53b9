package oldcli

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"google.golang.org/grpc/metadata"
)

func TestAdaptKeepsEveryType(t *testing.T) {
	for agent, wantNested := range map[string]bool{terraform17to111: true, "grpc-go/1.53.0": false, "grpc-go/1.80.0": false} {
		credentials := &tfprotov6.SchemaAttribute{
			Name: "credentials", Computed: true, Sensitive: true,
			Type: tftypes.Object{AttributeTypes: map[string]tftypes.Type{"password": tftypes.String}},
		}
		size := &tfprotov6.SchemaAttribute{Name: "size", Type: tftypes.String, Optional: true, Deprecated: true}
		disk := &tfprotov6.SchemaAttribute{Name: "disk", Optional: true, Deprecated: true, NestedType: &tfprotov6.SchemaObject{
			Nesting: tfprotov6.SchemaObjectNestingModeSingle, Attributes: []*tfprotov6.SchemaAttribute{new(*size)},
		}}
		schema := &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{Attributes: []*tfprotov6.SchemaAttribute{credentials, disk, size}}}
		before := schema.ValueType()

		Adapt(metadata.NewIncomingContext(t.Context(), metadata.Pairs("user-agent", agent)), map[string]*tfprotov6.Schema{"widget": schema})
		if after := schema.ValueType(); !after.Equal(before) {
			t.Errorf("%s: the type was %s and is %s", agent, before, after)
		}
		if nested := credentials.NestedType; (nested != nil) != wantNested || wantNested && !nested.Attributes[0].Sensitive {
			t.Errorf("%s: credentials are %+v", agent, credentials)
		}
		if member := disk.NestedType.Attributes[0]; disk.Deprecated || member.Deprecated || member.Sensitive || size.Deprecated {
			t.Errorf("%s: disk is %+v, its member %+v, and size %+v", agent, disk, member, size)
		}
	}
}
