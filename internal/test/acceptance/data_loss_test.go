package acceptance_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestAPlanSaysWhatDataGoes(t *testing.T) {
	t.Parallel()
	w := newAudited(t, onBaseline) // v1.7 has no node groups.
	const config = `
		resource "cozystack_postgres" "db" {
			name      = "db"
			databases = { %s }
		}
		resource "cozystack_tenant" "team" {
			name = %q
			etcd = %s
		}
		resource "cozystack_kubernetes" "k" {
			name        = "k"
			node_groups = { %s }
		}`
	updates := []string{"cozystack_postgres.db", "update", "cozystack_tenant.team", "update", "cozystack_kubernetes.k", "update"}
	w.Configure(fmt.Sprintf(config, "app = {}, orders = {}", "team", "true", "")).Apply().OK().Quiet()

	for _, off := range []string{"false", "null"} {
		w.Configure(fmt.Sprintf(config, "app = {}", "team", off, "web = {}")).Plan().Plans(updates...).
			Warns("Postgres tenant-root/db", "databases.orders", "dropped").
			Warns("Tenant tenant-root/team", "etcd", "deletes its volumes").
			Warns("Kubernetes tenant-root/k", "md0", "deletes")
	}

	// Another database loses nothing, nor does a first node group that is md0 itself.
	w.Configure(fmt.Sprintf(config, "app = {}, orders = {}, more = {}", "team", "true", `md0 = { roles = ["ingress-nginx"] }`)).
		Plan().Plans("cozystack_postgres.db", "update", "cozystack_kubernetes.k", "update").Quiet()

	w.Configure(fmt.Sprintf(config, "app = {}, orders = {}", "renamed", "true", "")).
		Plan().Plans("cozystack_tenant.team", "replace").Warns("every application", "tenant-team")
	w.Plan("-destroy").OK().Warns("Tenant tenant-root/team", "every application", "tenant-team")
}

func TestAModuleIsAdoptedAndThenLeftToItsTenant(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	const tenant = `resource "cozystack_tenant" "team" {
		name       = "team"
		etcd       = true
		ingress    = true
		monitoring = true
		seaweedfs  = true
	}`
	modules := []struct{ kind, name, line, stored string }{
		{"Etcd", "etcd", `replicas = 5`, `{"replicas": 5}`},
		{"Ingress", "ingress", `replicas = 3`, `{"replicas": 3}`},
		{"Monitoring", "monitoring", `grafana = { db = { size = "20Gi" } }`, `{"grafana": {"db": {"size": "20Gi"}}}`},
		{"SeaweedFS", "seaweedfs", `s3 = { replicas = 3 }`, `{"s3": {"replicas": 3}}`},
	}
	wantConfigured := func() {
		t.Helper()
		for _, m := range modules {
			stored, _ := w.Sandbox.Stored(m.kind, "tenant-team", m.name)
			harness.WantJSON(t, m.kind, stored, m.stored)
		}
	}
	config := tenant
	for _, m := range modules {
		config += fmt.Sprintf("\nresource \"cozystack_%[1]s\" \"module\" {\nname = %[1]q\nnamespace = cozystack_tenant.team.status_namespace\n%s\n}", m.name, m.line)
	}
	w.Converge(config).Quiet()
	wantConfigured()

	withoutWrites(t, w, func() {
		w.Configure(tenant).Apply().OK().Warns("Monitoring tenant-team/monitoring", "stays with its tenant")
	})
	wantConfigured()
	if state := w.State(); len(state) != 1 {
		t.Errorf("state holds %d resources, want the tenant alone", len(state))
	}

	// Only a module is adopted: any other namesake is someone else's.
	w.Store("Redis", "cache", `{"replicas": 5}`)
	w.Configure(`resource "cozystack_redis" "cache" { name = "cache" }`).Apply().Fails("already exists", "import {", `"tenant-root/cache"`)
	w.WantStored("Redis", "cache", `{"replicas": 5}`)
	if tenants := w.Sandbox.Names("Tenant", "tenant-root"); !slices.Equal(tenants, []string{"root"}) {
		t.Errorf("the tenants are %v, want root alone", tenants)
	}
}
