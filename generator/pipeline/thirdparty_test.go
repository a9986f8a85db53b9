package pipeline

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// TestOtherChartsValidate builds one provider from the crowded chart and all the
// third-party ones. To answer a CLI, the framework checks every schema's
// implementation.
func TestOtherChartsValidate(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "third-party"), "*", "values.schema.json"))
	if len(files) == 0 {
		t.Fatal("no third-party schemas")
	}
	t.Parallel()
	schemas, configuration := map[string]string{}, readFile(t, "testdata/crowded.tf")
	for _, file := range files {
		name := strings.ReplaceAll(filepath.Base(filepath.Dir(file)), "-", "")
		schemas["Third"+name] = readFile(t, file)
		configuration += fmt.Sprintf("data \"cozystack_third%s\" \"example\" {\n  name = \"example\"\n}\n", name)
	}
	const golden = "../golden/testdata/"
	root := t.TempDir()
	if err := os.CopyFS(filepath.Join(root, "overrides"), os.DirFS(golden+"overrides")); err != nil {
		t.Fatal(err)
	}
	changes := generate(t, root,
		Fold{Dir: golden + "v1.0.0", Release: "v1.0.0"}, Fold{Dir: golden + "v2.0.0", Release: "v2.0.0"}, catalog(t, "others", schemas))

	writeFile(t, root, "main.tf", configuration)
	writeFile(t, root, "cli.tfrc", fmt.Sprintf(
		"provider_installation {\n  dev_overrides {\n    %q = %q\n  }\n}\n", tools.ProviderSource, compile(t, root, changes.Written)))
	for _, cli := range []string{"tofu", "terraform"} {
		t.Run(cli, func(t *testing.T) {
			validate := exec.CommandContext(t.Context(), testenv.Program(t, cli), "-chdir="+root, "validate", "-no-color")
			validate.Env = append(os.Environ(), "TF_CLI_CONFIG_FILE="+filepath.Join(root, "cli.tfrc"), "CHECKPOINT_DISABLE=1")
			run(t, validate)
		})
	}
}

// compile builds the provider as if root's files were in the checkout, and
// returns the folder that holds it.
func compile(t *testing.T, root string, files []string) string {
	checkout, overlay := testenv.Root(t), map[string]string{}
	for _, name := range files {
		if filepath.Ext(name) == ".go" {
			overlay[filepath.Join(checkout, name)] = filepath.Join(root, name)
		}
	}
	text, err := json.Marshal(map[string]map[string]string{"Replace": overlay})
	if err != nil {
		t.Fatal(err)
	}
	writeFile(t, root, "overlay.json", string(text))
	program := filepath.Join(root, "bin", tools.Executable("terraform-provider-cozystack"))
	run(t, exec.CommandContext(t.Context(), "go", "build", "-C", checkout, "-overlay", filepath.Join(root, "overlay.json"),
		"-gcflags=./internal/generated/...=-N -l -dwarf=false", "-ldflags=-s -w", "-buildvcs=false", "-o", program, "./cmd/terraform-provider-cozystack"))
	return filepath.Dir(program)
}

func run(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}
