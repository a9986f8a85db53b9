package shipping

import (
	"os"
	"slices"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/examples"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// exampleVariables answer the variables that the examples declare.
var exampleVariables = []string{"TF_VAR_cloudflare_token=example", "TF_VAR_ssh_public_key=ssh-ed25519 AAAA example", "TF_VAR_license_key=example", "TF_VAR_password=example", "TF_VAR_mongodb_password=example", "TF_VAR_nats_password=example",
	"TF_VAR_vcenter_password=example", "TF_VAR_vcenter_ca=example"}

// stories try the folders of examples/ that need more than [tryFolder] does.
var stories = map[string]func(t *testing.T, u user, cli string){
	"tenant":      tryTenant,
	"backups":     tryBackups,
	"module-test": tryModuleTest,
}

// registryFolders hold the examples of the Registry's pages, which are tried together.
var registryFolders = []string{"provider", "resources", "data-sources", "ephemeral-resources", "list-resources", "actions"}

// testedReleases are fixed, so that a later release which drops what an example uses fails no test.
func testedReleases(t *testing.T) []string {
	t.Helper()
	return []string{testenv.Baseline, testenv.Current(t, "v1.7")}
}

// releasesFor returns the tested releases that an example is for, or else the last other release that it is for.
func releasesFor(t *testing.T, e examples.Example) []string {
	t.Helper()
	if tested := slices.DeleteFunc(testedReleases(t), func(release string) bool { return !e.IsFor(t, release) }); len(tested) > 0 {
		return tested
	}
	for _, release := range slices.Backward(testenv.Ledger(t).Releases()) {
		if e.IsFor(t, release.Name) {
			return []string{release.Name}
		}
	}
	t.Errorf("no release has all that an example of %s uses", e.Path)
	return nil
}

// releasesForFolder returns those that have all of a folder, but for the files that say that they are for others.
func releasesForFolder(t *testing.T, folder string) []string {
	t.Helper()
	files := examples.Files(t, folder+"/*.tf")
	releases := slices.DeleteFunc(releasesForAny(t, files), func(release string) bool {
		return slices.ContainsFunc(files, func(e examples.Example) bool { return e.Allows(t, release) && !e.IsFor(t, release) })
	})
	if len(releases) == 0 {
		t.Errorf("no release has all that examples/%s uses", folder)
	}
	return releases
}

func releasesForAny(t *testing.T, some []examples.Example) (releases []string) {
	t.Helper()
	for _, e := range some {
		releases = append(releases, releasesFor(t, e)...)
	}
	slices.Sort(releases)
	return slices.Compact(releases)
}

func TestExamples(t *testing.T) {
	t.Parallel()
	provider := build(t, "cmd/terraform-provider-cozystack")
	// Each example meets both CLIs and each of its releases, but not in every combination.
	try := func(name string, releases []string, story func(t *testing.T, u user, cli string)) {
		for i := range max(len(releases), len(clis)) * min(len(releases), 1) {
			release, cli := releases[i%len(releases)], clis[i%len(clis)]
			t.Run(name+"/"+release+"/"+cli, func(t *testing.T) {
				t.Parallel()
				u := newUser(t, exampleVariables...)
				u.release = release
				u.install(t, tools.ProviderSource, "0.0.1", provider)
				story(t, u, testenv.Program(t, cli))
			})
		}
	}

	try("registry", releasesForAny(t, registryExamples(t, "resources")), tryRegistryExamples)
	entries, err := os.ReadDir(example(t, "."))
	must(t, err)
	for _, entry := range entries {
		if folder := entry.Name(); stories[folder] != nil {
			try(folder, releasesForFolder(t, folder), stories[folder])
		} else if entry.IsDir() && !slices.Contains(registryFolders, folder) {
			try(folder, releasesForFolder(t, folder), func(t *testing.T, u user, cli string) { tryFolder(t, u, cli, folder) })
		}
	}
}

func TestExamplesAreFormatted(t *testing.T) {
	t.Parallel()
	newUser(t).run(t, example(t, "."), testenv.Program(t, "terraform"), "fmt", "-check", "-recursive")
}

// tryFolder takes an example from init to destroy, and returns what the apply printed.
func tryFolder(t *testing.T, u user, cli, folder string) string {
	u.startSandbox(t, sandbox.Options{})
	dir := u.copyExample(t, folder)
	u.run(t, dir, cli, "init")
	applied := u.apply(t, dir, cli)
	u.plansNothing(t, dir, cli)
	u.run(t, dir, cli, "destroy", "-auto-approve")
	return applied
}

func tryTenant(t *testing.T, u user, cli string) {
	u.install(t, "hashicorp/kubernetes", tools.KubernetesProviderVersion, testenv.Program(t, "terraform-provider-kubernetes"))
	wantText(t, tryFolder(t, u, cli, "tenant"), `postgres_host = "postgres-orders-rw.tenant-shop.svc`)
}

func tryModuleTest(t *testing.T, u user, cli string) {
	u.startSandbox(t, sandbox.Options{})
	dir := u.copyExample(t, "module-test")
	u.run(t, dir, cli, "init")
	wantText(t, u.run(t, dir, cli, "test"), "2 passed, 0 failed")
}
