package tfschema

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/hashicorp/terraform-plugin-codegen-spec/datasource"
	"github.com/hashicorp/terraform-plugin-codegen-spec/provider"
	"github.com/hashicorp/terraform-plugin-codegen-spec/resource"
	codegen "github.com/hashicorp/terraform-plugin-codegen-spec/spec"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/resolve"
)

// Role is one of a kind's two schemas.
type Role struct {
	// Function is the name of the function that returns the schema.
	Function string
	// File is the name of the file that holds it.
	File string

	computed bool
	// command is the tool's, which adds suffix to the names of its files.
	command, suffix string
	schemaPackage   string
}

// The roles.
var (
	Resource = Role{
		Function: "ResourceSchema", File: "resource_schema.go",
		command: "resources", suffix: "_resource_gen.go", schemaPackage: framework + "/resource/schema",
	}
	DataSource = Role{
		Function: "DataSourceSchema", File: "data_source_schema.go", computed: true,
		command: "data-sources", suffix: "_data_source_gen.go", schemaPackage: framework + "/datasource/schema",
	}
)

// Declarations returns, for each kind, Go source without a package clause: the
// imports and the schema function. It runs the tool once, from moduleDir, which
// must lie in a module that declares it.
func (r Role) Declarations(ctx context.Context, moduleDir string, kinds []*resolve.Kind) ([][]byte, error) {
	if len(kinds) == 0 {
		return nil, nil
	}
	scratch, err := os.MkdirTemp("", "cozygen-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	if err := r.run(ctx, moduleDir, scratch, kinds); err != nil {
		return nil, err
	}
	sources := make([][]byte, len(kinds))
	for i, kind := range kinds {
		raw, err := os.ReadFile(filepath.Join(scratch, plainPrefix+kind.TypeName+r.suffix))
		if err == nil {
			sources[i], err = r.rewrite(raw)
		}
		if err != nil {
			return nil, fmt.Errorf("the schema of %s: %w", kind.Name, err)
		}
	}
	return sources, nil
}

func (r Role) run(ctx context.Context, moduleDir, scratch string, kinds []*resolve.Kind) error {
	document, err := r.specification(kinds)
	if err != nil {
		return err
	}
	inputFile := filepath.Join(scratch, "input.json")
	if err := os.WriteFile(inputFile, document, 0o600); err != nil {
		return err
	}
	// Unlike go tool, go run takes the build flags in GOFLAGS, and so shares the build cache.
	tool := exec.CommandContext(ctx, "go", "run", "github.com/hashicorp/terraform-plugin-codegen-framework/cmd/tfplugingen-framework", "generate", r.command,
		"--input", inputFile, "--output", scratch, "--package", "raw")
	tool.Dir = moduleDir
	if output, err := tool.CombinedOutput(); err != nil {
		return fmt.Errorf("running tfplugingen-framework: %w\n%s", err, output)
	}
	return nil
}

func (r Role) specification(kinds []*resolve.Kind) ([]byte, error) {
	document := codegen.Specification{Version: codegen.Version0_1, Provider: &provider.Provider{Name: "cozystack"}}
	for _, kind := range kinds {
		document.Resources = append(document.Resources, resource.Resource{Name: plainPrefix + kind.TypeName, Schema: input(kind, r.computed)})
	}
	if r.computed {
		// The two have Go types of their own, and one JSON form.
		text, err := json.Marshal(document.Resources)
		if err != nil {
			return nil, err
		}
		document.Resources, document.DataSources = nil, datasource.DataSources{}
		if err := json.Unmarshal(text, &document.DataSources); err != nil {
			return nil, err
		}
	}
	return json.Marshal(document)
}
