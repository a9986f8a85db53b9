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
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// exampleVariables answer the variables that the examples declare.
var exampleVariables = []string{"TF_VAR_cloudflare_token=example", "TF_VAR_ssh_public_key=ssh-ed25519 AAAA example", "TF_VAR_license_key=example"}

func TestExamples(t *testing.T) {
	t.Parallel()
	provider := build(t, "cmd/terraform-provider-cozystack")

	tests := map[string]func(t *testing.T, u user, cli string){
		"registry":    tryRegistryExamples,
		"tenant":      tryTenant,
		"backups":     tryBackups,
		"module-test": tryModuleTest,
	}
	// The tests of installation apply the demo.
	tested := []string{"provider", "resources", "data-sources", "ephemeral-resources", "list-resources", "backups", "demo", "tenant", "module-test"}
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

func tryBackups(t *testing.T, u user, cli string) {
	server := u.startSandbox(t, sandbox.Options{})
	dir := copyExample(t, "backups")
	u.run(t, dir, cli, "init")
	u.run(t, dir, cli, "apply", "-auto-approve")
	stored := func(name string, path ...string) string {
		values, _ := server.Stored("Postgres", sandbox.RootNamespace, name)
		value, _ := spec.Path(path).Get(values)
		return spec.Encode(value)
	}

	upgrade := []string{"apply", "-auto-approve", "-var=upgrade_to=v18"}
	server.FailJob("orders-before-v18", "the bucket is full")
	failure, _ := u.Command(t.Context(), dir, cli, upgrade...).CombinedOutput()
	wantText(t, string(failure), "the bucket is full")
	wantText(t, stored("orders", "version"), "v17")

	server.FailJob("orders-before-v18", "")
	_, outputs, _ := strings.Cut(u.run(t, dir, cli, upgrade...), "Outputs:")
	wantText(t, outputs, "orders-before-v18")
	wantText(t, stored("orders", "version"), "v18")

	restore := slices.Concat(upgrade, []string{"-var=restore_from=orders-before-v18"})
	wantText(t, strings.Join(strings.Fields(u.run(t, dir, cli, restore...)), " "), "It overwrites Postgres orders-copy.")
	wantText(t, u.run(t, dir, cli, restore...), "0 added, 0 changed, 0 destroyed")
	wantText(t, stored("orders-copy", "databases"), "orders")
	if restores := server.Restores(); restores != 1 {
		t.Errorf("%d restores, want 1", restores)
	}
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
			// The examples of any kind need one that no release has, so the acceptance tests apply them.
			return slices.DeleteFunc(paths, func(path string) bool {
				return releaseOf[typeOf(path)] != release || typeOf(path) == "cozystack_application"
			})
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
		add(slices.DeleteFunc(examples("resources", "*.tf"), isOrdinary))
		u.apply(t, dir, cli)
		if ordinary := examples("resources", "*.tf"); slices.ContainsFunc(ordinary, isOrdinary) {
			// A restore warns, and so does a reference to what the same apply creates.
			// The next refresh warns once of what the restore stored in its target.
			add(ordinary)
			u.run(t, dir, cli, "apply", "-auto-approve")
			u.run(t, dir, cli, "apply", "-auto-approve", "-refresh-only", "-target=cozystack_postgres.copy")
		}
		add(examples("data-sources", "*.tf"))
		add(examples("ephemeral-resources", "*.tf"))
		reads := u.run(t, dir, cli, "apply", "-auto-approve") // Their outputs are new, so a plan is not empty.
		wantNoWarning(t, reads)
		wantText(t, reads, "0 added, 0 changed, 0 destroyed")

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

func isOrdinary(exampleFile string) bool {
	return slices.ContainsFunc(generated.Objects(), func(k *codec.Kind) bool { return "cozystack_"+k.TypeName == typeOf(exampleFile) })
}

func typeOf(exampleFile string) string {
	return filepath.Base(filepath.Dir(exampleFile))
}
