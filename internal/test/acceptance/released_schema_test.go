package acceptance_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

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
			if now := served[path]; now != was && now != strings.Replace(was, "required ", "optional ", 1) {
				t.Errorf("%s: %s was %q and is %q", file, path, was, now)
			}
		}
	}
}

// servedAttributes returns the use and type of every attribute, by its dotted path.
func servedAttributes(t *testing.T) map[string]string {
	t.Helper()
	schemas, err := provider.NewServer(harness.ProviderOptions()).GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	if err != nil {
		t.Fatal(err)
	}
	served := map[string]string{}
	var add func(parent string, attributes []*tfprotov6.SchemaAttribute)
	add = func(parent string, attributes []*tfprotov6.SchemaAttribute) {
		for _, a := range attributes {
			use, path := "computed", parent+"."+a.Name
			if a.Required {
				use = "required"
			} else if a.Optional {
				use = "optional"
			}
			if a.NestedType == nil {
				served[path] = use + " " + strings.ReplaceAll(a.Type.String(), "tftypes.", "")
				continue
			}
			served[path] = fmt.Sprint(use, " ", a.NestedType.Nesting)
			add(path, a.NestedType.Attributes)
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
