package acceptance_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func readFixture(t *testing.T, folder, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// fixtureSpecs reads a file of specs that are keyed by kind/name.
func fixtureSpecs(t *testing.T, folder, name string, each func(kind, name, specJSON string)) {
	t.Helper()
	for key, values := range harness.Decode(t, readFixture(t, folder, name)).(spec.Object) {
		kind, name, _ := strings.Cut(key, "/")
		each(kind, name, spec.Encode(values))
	}
}

// openFixture gives a workspace the configuration and state of a folder of testdata, and
// stores its applications. State names an application's uid as <uid of kind/name>.
func openFixture(t *testing.T, w *harness.Workspace, folder string) {
	t.Helper()
	w.Sandbox.SetDelays(sandbox.Delays{}) // The applications were installed long ago.
	state := strings.ReplaceAll(readFixture(t, folder, "state.json"), "registry.opentofu.org", harness.Registry())
	fixtureSpecs(t, folder, "stored.json", func(kind, name, specJSON string) {
		w.Store(kind, name, specJSON)
		state = strings.ReplaceAll(state, "<uid of "+kind+"/"+name+">", liveApp(t, w, kind, name).UID)
	})
	w.Configure(readFixture(t, folder, "main.tf")).WriteFile("terraform.tfstate", state)
}
