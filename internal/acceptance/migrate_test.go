package acceptance_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/client"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/spec"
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

// liveApp reads an application of the root namespace as the API answers it, with its defaults.
func liveApp(t *testing.T, w *harness.Workspace, kind, name string) *client.App {
	t.Helper()
	resource := client.Resource{Kind: kind, Plural: kindNamed(t, kind).Plural}
	app, err := workspaceClient(t, w).Get(t.Context(), client.Ref{Resource: resource, Namespace: sandbox.RootNamespace, Name: name})
	if err != nil {
		t.Fatal(err)
	}
	return app
}

// standIn takes the place of another provider. Its one resource type lives in state alone.
type standIn struct {
	typeName string
	schema   schema.Schema
}

func (s standIn) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName, _, _ = strings.Cut(s.typeName, "_")
}
func (standIn) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)          {}
func (standIn) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}
func (standIn) DataSources(context.Context) []func() datasource.DataSource                        { return nil }
func (s standIn) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return standInResource(s) }}
}

type standInResource standIn

func (s standInResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = s.typeName
}

func (s standInResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = s.schema
}

func (standInResource) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
}

func (standInResource) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = req.Plan.Raw
}
func (standInResource) Read(context.Context, resource.ReadRequest, *resource.ReadResponse)       {}
func (standInResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
