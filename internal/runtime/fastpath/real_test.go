package fastpath_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	fwprovider "github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"pgregory.net/rapid"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/fastpath"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
)

// drawValue gives mostly null, so that many configurations are valid.
func drawValue(t *rapid.T, of tftypes.Type, depth int) tftypes.Value {
	if choice := rapid.IntRange(0, 11).Draw(t, "choice"); depth > 0 && choice < 10-2*depth {
		return tftypes.NewValue(of, nil)
	} else if depth > 0 && choice == 11 {
		return tftypes.NewValue(of, tftypes.UnknownValue)
	}
	switch of := of.(type) {
	case tftypes.Object:
		members := map[string]tftypes.Value{}
		for _, name := range slices.Sorted(maps.Keys(of.AttributeTypes)) {
			members[name] = drawValue(t, of.AttributeTypes[name], depth+1)
		}
		return tftypes.NewValue(of, members)
	case tftypes.Map:
		return tftypes.NewValue(of, map[string]tftypes.Value{"a": drawValue(t, of.ElementType, depth+1)})
	case tftypes.List:
		return tftypes.NewValue(of, []tftypes.Value{drawValue(t, of.ElementType, depth+1)})
	}
	switch {
	case of.Is(tftypes.String):
		return tftypes.NewValue(of, rapid.SampledFrom([]string{"{}", "1", "text"}).Draw(t, "text"))
	case of.Is(tftypes.Bool):
		return tftypes.NewValue(of, true)
	}
	return tftypes.NewValue(of, 1)
}

func TestShortcutsValidateAndPlanEveryTypeAsTheFrameworkDoes(t *testing.T) {
	newServer := func() (fwprovider.Provider, fastpath.Protocol) {
		p := provider.New(provider.Options{Kinds: generated.Kinds(), Objects: generated.Objects()})
		return p, providerserver.NewProtocol6(p)().(fastpath.Protocol)
	}
	_, plain := newServer()
	p, inner := newServer()
	wrapped := fastpath.WithShortcuts(inner, p, "cozystack")
	schemas, _ := plain.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	for name, schema := range schemas.ResourceSchemas {
		of := schema.ValueType().(tftypes.Object)
		configs := rapid.Custom(func(t *rapid.T) tftypes.Value {
			var members map[string]tftypes.Value
			_ = drawValue(t, of, 0).As(&members)
			for _, attribute := range schema.Block.Attributes {
				if attribute.Name == "name" || attribute.Name == "namespace" {
					members[attribute.Name] = tftypes.NewValue(tftypes.String, "tenant-a")
				} else if attribute.Computed && !attribute.Optional || attribute.Name == "timeouts" {
					members[attribute.Name] = tftypes.NewValue(of.AttributeTypes[attribute.Name], nil)
				}
			}
			return tftypes.NewValue(of, members)
		})
		for seed := range 8 {
			config, _ := tfprotov6.NewDynamicValue(of, configs.Example(seed))
			null, _ := tfprotov6.NewDynamicValue(of, tftypes.NewValue(of, nil))
			answer := func(server fastpath.Protocol) (diagnostics int, planned string) {
				validated, _ := server.ValidateResourceConfig(t.Context(), &tfprotov6.ValidateResourceConfigRequest{TypeName: name, Config: &config,
					ClientCapabilities: &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: seed%2 == 0}})
				if len(validated.Diagnostics) > 0 {
					return len(validated.Diagnostics), ""
				}
				plan, _ := server.PlanResourceChange(t.Context(), &tfprotov6.PlanResourceChangeRequest{TypeName: name, Config: &config, ProposedNewState: &config, PriorState: &null})
				value, _ := plan.PlannedState.Unmarshal(of)
				return len(plan.Diagnostics), value.String()
			}
			wantCount, want := answer(plain)
			if gotCount, got := answer(wrapped); gotCount != wantCount || got != want {
				t.Errorf("%s, seed %d: %d diagnostics, want %d; plans (-framework +shortcuts):\n%s", name, seed, gotCount, wantCount, cmp.Diff(want, got))
			}
		}
	}
}
