package acceptance_test

import (
	"errors"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/generator/chart"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/generated"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/tools/adopt"
)

// buildInTheDashboard stores every kind, a kind of the company's own, and tenants two levels deep.
func buildInTheDashboard(t *testing.T, w *harness.Workspace) {
	t.Helper()
	own := chart.Chart{Kind: "Wiki", Plural: "wikis", Singular: "wiki", Prefix: "wiki-"}
	if err := own.SetSchema([]byte(`{"type": "object", "properties": {"replicas": {"type": "integer", "default": 1},
		"title": {"type": "string"}, "smtp": {"type": "object", "properties": {"host": {"type": "string"}, "password": {"type": "string"}}}}}`)); err != nil {
		t.Fatal(err)
	}
	// The cluster also offers a version of Redis that the provider has not heard of.
	charts := w.Sandbox.Charts()
	redis := &charts[slices.IndexFunc(charts, func(c chart.Chart) bool { return c.Kind == "Redis" })]
	newer := spec.Path{"properties", "version", "enum"}.Set(harness.Decode(t, string(redis.Schema)).(spec.Object), spec.List{"v7", "v8", "v99"})
	if err := errors.Join(redis.SetSchema([]byte(spec.Encode(newer))), w.Sandbox.UseCharts(append(charts, own))); err != nil {
		t.Fatal(err)
	}
	w.Store("Redis", "newer", `{"version": "v99"}`)
	storeAwkwardApps(w)
	w.Store("Wiki", "docs", `{"replicas": 1, "title": "${a} %{b} <c>", "smtp": {"host": "mail", "password": "canary-6"}}`)
	w.Store("Wiki", "plain", `{}`)
	w.Store("Kubernetes", "tuned", `{"addons": {"cilium": {"valuesOverride": {"hubble": {"password": "canary-7"}}}}}`)
	// Neither a mark on the attribute nor the key's name tells that these are secrets.
	w.Store("Kubernetes", "odd", `{"addons": {"cilium": {"valuesOverride": {"env": [{"name": "DB_PASSWORD", "value": "canary-8"}]}}}}`)
	w.Store("Wiki", "odd", `{"title": "canary-9", "replicas": 2, "smtp": {"host": "smtp://app:canary-10@mail"}}`)
	w.Sandbox.SetMetadata("Wiki", sandbox.RootNamespace, "odd", nil, map[string]string{"terraform.cozystack.io/write-only": `[["title"]]`})
	for _, k := range generated.Kinds() {
		if slices.ContainsFunc(w.Sandbox.Charts(), func(c chart.Chart) bool { return c.Kind == k.Name }) {
			w.Sandbox.Store(k.Name, "tenant-team", demoName(k), spec.Object{})
			w.Sandbox.CatchUp() // Together they would stall Flux.
		}
	}
	w.Sandbox.Store("Redis", "tenant-team-demo", "deep", spec.Object{"authEnabled": false})
	for address, stored := range map[sandbox.Address]string{
		{Group: "backups.cozystack.io", Kind: "Plan", Namespace: "tenant-root", Name: "1.nightly"}: `{"backupClassName": "cozy-default",
			"applicationRef": {"apiGroup": "apps.cozystack.io", "kind": "Postgres", "name": "db"}, "schedule": {"type": "cron", "cron": "0 2 * * *"}}`,
		{Group: "sdn.cozystack.io", Kind: "SecurityGroup", Namespace: "tenant-team", Name: "db"}: `{
			"attachments": [{"apiGroup": "apps.cozystack.io", "kind": "Postgres", "name": "demo"}],
			"egress": [{"toCIDR": ["10.0.0.0/8"], "toPorts": [{"ports": [{"port": "443", "protocol": "TCP"}]}]}]}`,
	} {
		w.Sandbox.CreateObject(address, spec.Object{"spec": harness.Decode(t, stored)})
	}
}

// adoptAll does what cozygen import --recursive does, and returns how many resources it wrote.
func adoptAll(t *testing.T, w *harness.Workspace) int {
	t.Helper()
	options := adopt.Options{Kubeconfig: w.Path("kubeconfig"), Namespace: sandbox.RootNamespace, Recursive: true, Folder: w.Dir, Progress: io.Discard}
	for _, k := range slices.Concat(generated.Kinds(), generated.Objects()) {
		options.Kinds = append(options.Kinds, k.Kind)
	}
	w.WriteFile("provider.tf", `provider "cozystack" {}`)
	result, err := adopt.Run(t.Context(), options)
	if err != nil || result.Incomplete {
		t.Fatalf("%v: %+v", err, result)
	}
	for _, file := range result.Files {
		if text := w.ReadFile(filepath.Base(file)); strings.Contains(text, "canary") {
			t.Errorf("%s holds a secret:\n%s", file, text)
		}
	}
	return result.Resources
}

func wantNoWrites(t *testing.T, w *harness.Workspace) {
	t.Helper()
	for _, request := range w.Sandbox.Requests() {
		if request.Method != http.MethodGet && !strings.Contains(request.Path, "authorization.k8s.io") {
			t.Errorf("sent %s %s", request.Method, request.Path)
		}
	}
}

func TestANamespaceIsAdoptedWithImportsAlone(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	buildInTheDashboard(t, w)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantSA))
	written := adoptAll(t, w)
	w.Run("fmt", "-check", "-diff", "tenant-root.tf", "tenant-root.imports.tf", "tenant-team.tf").OK()

	actions := w.Apply().OK().Actions
	for address, action := range actions {
		if action != "import" {
			t.Errorf("%s plans %s", address, action)
		}
	}
	for _, address := range []string{
		"cozystack_application.wiki_docs", "cozystack_backup_plan._1_nightly", "cozystack_security_group.team_db", "cozystack_redis.team_demo_deep",
	} {
		if actions[address] == "" || len(actions) != written {
			t.Errorf("want %s among %d imports: %v", address, written, actions)
		}
	}
	w.WantState("cozystack_redis.newer", "version", `"v99"`)
	w.Plan().Empty()
	wantNoWrites(t, w)
	if state := w.ReadFile("terraform.tfstate"); strings.Contains(state, "canary-8") || strings.Contains(state, "canary-9") || strings.Contains(state, "canary-10") {
		t.Error("state holds a secret that the configuration leaves out")
	}

	// The secrets that no block names outlast an edit.
	w.WriteFile("tenant-root.tf", strings.Replace(w.ReadFile("tenant-root.tf"), `"mail"`, `"relay"`, 1))
	w.Apply().Plans("cozystack_application.wiki_docs", "update")
	if stored, _ := w.Sandbox.Stored("Wiki", sandbox.RootNamespace, "docs"); spec.Encode(stored["smtp"]) != `{"host":"relay","password":"canary-6"}` {
		t.Errorf("stored %v", stored)
	}
}
