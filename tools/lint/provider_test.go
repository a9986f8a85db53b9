package lint

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/ledger"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
	overridefiles "github.com/terraformprovidercozystack/terraform-provider-cozystack/overrides"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/schemas"
)

func realKinds(t *testing.T) []*resolve.Kind {
	t.Helper()
	l, err := ledger.Load(schemas.FS)
	if err != nil {
		t.Fatal(err)
	}
	set, err := overrides.Load(overridefiles.FS)
	if err != nil {
		t.Fatal(err)
	}
	kinds, _, err := resolve.Kinds(l, set)
	if err != nil {
		t.Fatal(err)
	}
	objects, _, err := resolve.Objects(l, set)
	if err != nil {
		t.Fatal(err)
	}
	return append(kinds, objects...)
}

// The linter cannot import the provider, so this holds the two together.
func TestShapesAreThoseOfTheProvider(t *testing.T) {
	server := providerserver.NewProtocol6(provider.New(provider.Options{Kinds: generated.Kinds()}))()
	served, err := server.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	if err != nil || len(served.ResourceSchemas) == 0 {
		t.Fatalf("no schemas: %v %v", err, served)
	}
	blocks := blockShapes(realKinds(t))
	compareShapes(t, providerName, served.Provider.Block.Attributes, blocks[providerName])
	for name, schema := range served.ResourceSchemas {
		compareShapes(t, name, schema.Block.Attributes, blocks[name])
	}
}

func compareShapes(t *testing.T, place string, attributes []*tfprotov6.SchemaAttribute, parent *shape) {
	t.Helper()
	for _, attribute := range attributes {
		if attribute.NestedType == nil || !attribute.Optional && !attribute.Required {
			continue
		}
		place, got := place+"."+attribute.Name, parent.attributes[attribute.Name]
		if got != nil && attribute.NestedType.Nesting != tfprotov6.SchemaObjectNestingModeSingle {
			got = got.element
		}
		var want []string
		for _, member := range attribute.NestedType.Attributes {
			want = append(want, member.Name)
		}
		slices.Sort(want)
		if got == nil || !slices.Equal(want, slices.Sorted(maps.Keys(got.attributes))) {
			t.Errorf("%s has %v, and the linter %v", place, want, got)
			continue
		}
		compareShapes(t, place, attribute.NestedType.Attributes, got)
	}
}

func TestTheExamplesAreClean(t *testing.T) {
	if _, err := Dir(filepath.Join(testenv.Root(t), "examples"), realKinds(t)); err != nil {
		t.Error(err)
	}
}
