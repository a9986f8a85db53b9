package shipping

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// exampleVariables answer the variables that the examples declare.
var exampleVariables = []string{"TF_VAR_cloudflare_token=example", "TF_VAR_ssh_public_key=ssh-ed25519 AAAA example"}

func TestExamples(t *testing.T) {
	t.Parallel()
	provider := build(t, "cmd/terraform-provider-cozystack")

	tests := map[string]func(t *testing.T, u user, cli string){
		"registry":    tryRegistryExamples,
		"tenant":      tryTenant,
		"module-test": tryModuleTest,
	}
	// The tests of installation apply the demo.
	tested := []string{"provider", "resources", "data-sources", "ephemeral-resources", "list-resources", "demo", "tenant", "module-test"}
	entries, err := os.ReadDir(example(t, "."))
	must(t, err)
	for _, entry := range entries {
		if entry.IsDir() && !slices.Contains(tested, entry.Name()) {
			t.Errorf("no test applies examples/%s", entry.Name())
		}
	}

	for name, test := range tests {
		for _, cli := range clis {
			t.Run(name+"/"+cli, func(t *testing.T) {
				t.Parallel()
				u := newUser(t, exampleVariables...)
				u.install(t, tools.ProviderSource, "0.0.1", provider)
				test(t, u, testenv.Program(t, cli))
			})
		}
	}
}

func TestExamplesAreFormatted(t *testing.T) {
	t.Parallel()
	newUser(t).run(t, example(t, "."), testenv.Program(t, "terraform"), "fmt", "-check", "-recursive")
}

func tryTenant(t *testing.T, u user, cli string) {
	u.install(t, "hashicorp/kubernetes", tools.KubernetesProviderVersion, testenv.Program(t, "terraform-provider-kubernetes"))
	u.startSandbox(t, sandbox.Options{})
	dir := copyExample(t, "tenant")
	u.run(t, dir, cli, "init")
	u.apply(t, dir, cli)
	u.plansNothing(t, dir, cli)
	wantText(t, u.run(t, dir, cli, "output", "postgres_host"), "postgres-orders-rw.tenant-shop.svc")
	u.run(t, dir, cli, "destroy", "-auto-approve")
}

func tryModuleTest(t *testing.T, u user, cli string) {
	u.startSandbox(t, sandbox.Options{})
	dir := copyExample(t, "module-test")
	u.run(t, dir, cli, "init")
	wantText(t, u.run(t, dir, cli, "test"), "2 passed, 0 failed")
}

// tryRegistryExamples applies the examples of all types as one configuration for each release.
func tryRegistryExamples(t *testing.T, u user, cli string) {
	releaseOf := exampleReleases(t)
	for _, release := range slices.Compact(slices.Sorted(maps.Values(releaseOf))) {
		examples := func(folder, file string) []string {
			paths, err := filepath.Glob(example(t, folder+"/*/"+file))
			must(t, err)
			return slices.DeleteFunc(paths, func(path string) bool { return releaseOf[typeOf(path)] != release })
		}
		if len(examples("resources", "*.tf")) == 0 {
			continue
		}
		u.startSandbox(t, sandbox.Options{Release: release})
		dir := copyExample(t, "provider")
		add := func(paths []string) {
			for _, path := range paths {
				must(t, os.WriteFile(filepath.Join(dir, typeOf(path)+"-"+filepath.Base(path)), read(t, path), 0o644))
			}
		}
		u.run(t, dir, cli, "init")

		// The other examples read what the resources' examples made.
		add(examples("resources", "*.tf"))
		u.apply(t, dir, cli)
		add(examples("data-sources", "*.tf"))
		add(examples("ephemeral-resources", "*.tf"))
		u.plansNothing(t, dir, cli)

		if strings.HasPrefix(filepath.Base(cli), "terraform") {
			queries := examples("list-resources", "*.tfquery.hcl")
			add(queries)
			found := u.run(t, dir, cli, "query")
			for _, path := range queries {
				wantText(t, found, "list."+typeOf(path)+".all ")
			}
		}

		imports := examples("resources", "import.sh")
		must(t, os.WriteFile(filepath.Join(dir, "imports.tf"), importBlocks(t, imports), 0o644))
		must(t, os.Remove(filepath.Join(dir, "terraform.tfstate")))
		wantText(t, u.run(t, dir, cli, "plan"), fmt.Sprintf("Plan: %d to import", len(imports)))
	}
}

// exampleReleases gives each type the release to try it on: "" if the sandbox's
// default has it, else the newest stable one that does, else the first preview.
func exampleReleases(t *testing.T) map[string]string {
	t.Helper()
	server, err := sandbox.Start(sandbox.Options{})
	must(t, err)
	defer server.Close()

	releases := map[string]string{}
	for _, k := range generated.Kinds() {
		typeName := "cozystack_" + k.TypeName
		if slices.ContainsFunc(server.Charts(), func(c chart.Chart) bool { return c.Kind == k.Name }) {
			releases[typeName] = ""
			continue
		}
		for i, release := range k.Releases {
			if i == 0 || !release.Preview {
				releases[typeName] = release.Name
			}
		}
	}
	return releases
}

// importBlocks turns import commands into blocks, so that one run tries them all.
func importBlocks(t *testing.T, scripts []string) (blocks []byte) {
	t.Helper()
	for _, script := range scripts {
		var address, id string
		if _, err := fmt.Sscanf(string(read(t, script)), "terraform import %s %s", &address, &id); err != nil {
			t.Fatalf("%s: %v", script, err)
		}
		blocks = fmt.Appendf(blocks, "import {\n  to = %s\n  id = %q\n}\n", address, id)
	}
	return blocks
}

func typeOf(exampleFile string) string {
	return filepath.Base(filepath.Dir(exampleFile))
}
