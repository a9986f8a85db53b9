package acceptance_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/provider"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// Each release leaves its attributes in testdata/<version>/attributes.txt. No
// later one may remove, retype or require any of them: never edit such a file.
func TestEveryReleasedAttributeIsStillServed(t *testing.T) {
	t.Parallel()
	served := servedAttributes(t)
	files, err := filepath.Glob("testdata/v*/attributes.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("no released attributes: %v", err)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			path, was, _ := strings.Cut(strings.TrimSpace(line), " ")
			now := served[path]
			if !slices.Contains(now, was) && !slices.Contains(now, strings.Replace(was, "required ", "optional ", 1)) && !onlyGainedMembers(served, path, was) {
				t.Errorf("%s: %s was %q and is %q", file, path, was, now)
			}
		}
	}
}

// onlyGainedMembers reports whether a computed object still has each member that it had, with its type.
func onlyGainedMembers(served map[string][]string, path, was string) bool {
	members, isObject := strings.CutPrefix(was, "computed Object[")
	return isObject && slices.Contains(served[path], "computed SINGLE") &&
		!slices.ContainsFunc(strings.Split(strings.TrimSuffix(members, "]"), ", "), func(member string) bool {
			name, typeName, _ := strings.Cut(member, ":")
			return !slices.Contains(served[path+"."+strings.Trim(name, `"`)], "computed "+typeName)
		})
}

// servedAttributes returns the use and type of every attribute, by its dotted
// path. A computed one is also listed as nested, which reads the same in HCL and state.
func servedAttributes(t *testing.T) map[string][]string {
	t.Helper()
	schemas, err := provider.NewServer(harness.ProviderOptions()).GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		t.Fatal(err)
	}
	served := map[string][]string{}
	var add func(parent string, attributes []*tfprotov6.SchemaAttribute)
	add = func(parent string, attributes []*tfprotov6.SchemaAttribute) {
		for _, a := range attributes {
			use, path := "computed", parent+"."+a.Name
			if a.Required {
				use = "required"
			} else if a.Optional {
				use = "optional"
			}
			nested := a.NestedType
			if nested == nil {
				served[path] = []string{use + " " + strings.ReplaceAll(a.Type.String(), "tftypes.", "")}
				if use == "computed" {
					nested = asNested(a.Type)
				}
			}
			if nested != nil {
				served[path] = append(served[path], fmt.Sprint(use, " ", nested.Nesting))
				add(path, nested.Attributes)
			}
		}
	}
	add("provider", schemas.Provider.Block.Attributes)
	for prefix, types := range map[string]map[string]*tfprotov6.Schema{
		"": schemas.ResourceSchemas, "data.": schemas.DataSourceSchemas,
		"ephemeral.": schemas.EphemeralResourceSchemas, "list.": schemas.ListResourceSchemas,
	} {
		for name, schema := range types {
			add(prefix+name, schema.Block.Attributes)
		}
	}
	return served
}

// asNested returns the computed attributes that have a bare type, or nil if it holds no object.
func asNested(bare tftypes.Type) *tfprotov6.SchemaObject {
	nested := &tfprotov6.SchemaObject{Nesting: tfprotov6.SchemaObjectNestingModeSingle}
	switch collection := bare.(type) {
	case tftypes.List:
		nested.Nesting, bare = tfprotov6.SchemaObjectNestingModeList, collection.ElementType
	case tftypes.Map:
		nested.Nesting, bare = tfprotov6.SchemaObjectNestingModeMap, collection.ElementType
	}
	object, ok := bare.(tftypes.Object)
	if !ok {
		return nil
	}
	for name, member := range object.AttributeTypes {
		nested.Attributes = append(nested.Attributes, &tfprotov6.SchemaAttribute{Name: name, Type: member, Computed: true})
	}
	return nested
}
