package overrides

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v5"
	"go.yaml.in/yaml/v3"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
	files "github.com/terraformprovidercozystack/terraform-provider-cozystack/overrides"
)

func editorSchema(t *testing.T, pointer string) *jsonschema.Schema {
	t.Helper()
	const name = "overrides.schema.json"
	content, err := files.FS.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(name, strings.NewReader(string(content))); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile(name + pointer)
}

func validate(t *testing.T, schema *jsonschema.Schema, content string) error {
	t.Helper()
	var document spec.Value
	if err := yaml.Unmarshal([]byte(content), &document); err != nil {
		t.Fatal(err)
	}
	return schema.Validate(document)
}

func TestEditorSchemaAcceptsTheRealFiles(t *testing.T) {
	schema := editorSchema(t, "")
	names, err := fs.Glob(files.FS, "*.y*ml")
	if err != nil || len(names) == 0 {
		t.Fatalf("no files: %v", err)
	}
	for _, name := range names {
		content, err := files.FS.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if err := validate(t, schema, string(content)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestEditorSchemaRefusesWhatTheLoaderDoes(t *testing.T) {
	schema := editorSchema(t, "")
	mistakes := []string{
		"feilds: {}", "ruleSets: {}", "typeName: Bad", "module: {}", "fields: {a: {fill: null, reason: R}}",
		"rules: [{id: a}]", "rules: [{use: a, warn: true}]", "outputs: {a: {type: string}}",
		"rules: [{id: a, require: b, message: c, at: d, subject: name}]",
	}
	for key := range (&Field{}).keys() {
		if !slices.Contains(proseKeys, key) {
			mistakes = append(mistakes, "fields: {a: {"+key+": "+map[bool]string{true: "b", false: "true"}[key == "rename"]+"}}")
		}
	}
	for _, mistake := range mistakes {
		content := "kind: A\n" + mistake
		if _, err := Load(folder(map[string]string{"a.yaml": content})); err == nil {
			t.Errorf("the loader takes %s", mistake)
		}
		if validate(t, schema, content) == nil {
			t.Errorf("the schema takes %s", mistake)
		}
	}
}

func TestEditorSchemaAndReferenceHaveTheLoadersKeys(t *testing.T) {
	reference, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "maintainers", "overrides.md"))
	if err != nil {
		t.Fatal(err)
	}
	for definition, known := range map[string]keys{
		"kind": (&Kind{}).keys(), "common": (&Common{}).keys(), "field": (&Field{}).keys(), "rule": (&Rule{}).keys(),
		"ruleSet": (&RuleSet{}).keys(), "binding": bindingKeys(&kind.Binding{}), "output": (&Output{}).keys(), "sign": (&Sign{}).keys(),
	} {
		want := slices.Sorted(maps.Keys(known))
		got := slices.Sorted(maps.Keys(editorSchema(t, "#/definitions/"+definition).Properties))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-loader +schema):\n%s", definition, diff)
		}
		for _, key := range want {
			if !strings.Contains(string(reference), "`"+key+"`") {
				t.Errorf("the reference lacks the %s key %s", definition, key)
			}
		}
	}
}
