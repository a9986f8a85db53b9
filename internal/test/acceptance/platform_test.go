package acceptance_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kube"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

// onBaseline pins a test to the release that has what it is about.
var onBaseline = sandbox.Options{Release: testenv.Baseline}

// storeOutside is someone else's change of one value, whose path is written with dots.
func storeOutside(t *testing.T, w *harness.Workspace, kind, name, path, valueJSON string) {
	t.Helper()
	stored, found := w.Sandbox.Stored(kind, sandbox.RootNamespace, name)
	if !found {
		t.Fatalf("%s %s does not exist", kind, name)
	}
	w.Sandbox.Store(kind, sandbox.RootNamespace, name, spec.Path(strings.Split(path, ".")).Set(stored, harness.Decode(t, valueJSON)))
}

func upgradePlatform(t *testing.T, w *harness.Workspace, release string) {
	t.Helper()
	if err := w.Sandbox.UseRelease(testenv.Current(t, release)); err != nil {
		t.Fatal(err)
	}
}

// editServedSchema upgrades the platform to a chart that differs in one keyword, whose path is written with dots.
func editServedSchema(t *testing.T, w *harness.Workspace, kind, path, valueJSON string) {
	t.Helper()
	charts := w.Sandbox.Charts()
	edited := &charts[slices.IndexFunc(charts, func(c chart.Chart) bool { return c.Kind == kind })]
	schema := spec.Path(strings.Split(path, ".")).Set(harness.Decode(t, string(edited.Schema)).(spec.Object), harness.Decode(t, valueJSON))
	if err := edited.SetSchema([]byte(spec.Encode(schema))); err != nil {
		t.Fatal(err)
	}
	if err := w.Sandbox.UseCharts(charts); err != nil {
		t.Fatal(err)
	}
}

// workspaceClient connects as the workspace does.
func workspaceClient(t *testing.T, w *harness.Workspace) *kube.Client {
	t.Helper()
	c, err := kube.New(kube.Config{ConfigPath: w.Path("kubeconfig")})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// liveApp reads an application of the root namespace as the API answers it, with its defaults.
func liveApp(t *testing.T, w *harness.Workspace, kindName, name string) *api.Object {
	t.Helper()
	resource := api.Resource{Group: kind.AppsGroup, Kind: kindName, Plural: kindNamed(t, kindName).Plural}
	app, err := workspaceClient(t, w).Get(t.Context(), api.Ref{Resource: resource, Namespace: sandbox.RootNamespace, Name: name})
	if err != nil {
		t.Fatal(err)
	}
	return app
}
