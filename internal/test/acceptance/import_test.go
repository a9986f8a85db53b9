package acceptance_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/testenv"
)

func TestImportCommandTakesAnID(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Sandbox.Store("Redis", "tenant-other", "cache", spec.Object{"authEnabled": false})
	w.Configure(`resource "cozystack_redis" "cache" {
		name         = "cache"
		namespace    = "tenant-other"
		auth_enabled = false
	}`).Run("import", "cozystack_redis.cache", "tenant-other/cache").OK()
	w.WantState("cozystack_redis.cache", "id", `"tenant-other/cache"`)
	w.WantState("cozystack_redis.cache", "replicas", `null`)
	w.Plan().Empty().Quiet()
}

func TestImportRefusesBadIDs(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Store("Redis", "cache", `{}`)
	w.Store("Postgres", "db", `{}`)
	w.Settings = ""
	want := map[string][]string{
		"cache":                   {"namespace/name", `"cache"`},
		"/cache":                  {"namespace/name", `"/cache"`},
		"tenant-root/":            {"namespace/name", `"tenant-root/"`},
		"tenant-root/cache/extra": {"namespace/name", `"tenant-root/cache/extra"`},
		"tenant-root/..":          {"tenant-root/..", "no valid name"},
		"tenant-root/cache?x=1":   {"tenant-root/cache?x=1"},
		"tenant-root/absent":      {"Redis tenant-root/absent", "not found"},
		"tenant-root/db":          {"Redis tenant-root/db", "not found"},
	}
	var config strings.Builder
	for id := range want {
		fmt.Fprintf(&config, `
		import {
			to = cozystack_redis.r%[1]d
			id = %[2]q
		}
		resource "cozystack_redis" "r%[1]d" {
			name      = "cache"
			namespace = "tenant-root"
		}`, config.Len(), id)
	}
	result := w.Configure(config.String()).Apply()
	for _, fragments := range want {
		result.Fails(fragments...)
	}
	if state := w.State(); len(state) > 0 {
		t.Errorf("state holds %v", state)
	}
}

// awkwardApps hold what generated configuration spells least easily: markers,
// JSON, secrets, odd keys, template characters and numbers in strings.
var awkwardApps = []struct{ kind, typeName, name, stored string }{
	{"VMDisk", "vmdisk", "upload", `{"source": {"upload": {}}, "storageClass": "local"}`},
	{"Kafka", "kafka", "events", `{"topics": [{"name": "a", "partitions": 1, "replicas": 1, "config": {"retention.ms": 21600000}},
		{"name": "b", "partitions": 1, "replicas": 1, "config": {}}]}`},
	{"Kubernetes", "kubernetes", "main", `{"addons": {"cilium": {"valuesOverride": {"a": ["${b}", "<%{c}>", null, 0.5]}}},
		"nodeGroups": {"w": {"diskSize": "20Gi", "instanceType": "u1.medium", "minReplicas": 0, "maxReplicas": 10}}}`},
	{"Postgres", "postgres", "db", `{"users": {"app.rw": {"password": "canary-1"}, "for": {}}, "postgresql": {"parameters": {"x": "007", "max_connections": 200}}}`},
	{"Postgres", "postgres", "restored", `{"bootstrap": {"enabled": true}, "backup": {"s3AccessKey": "canary-2", "s3SecretKey": "canary-3"}}`},
	{"MariaDB", "mariadb", "shop", `{"users": {"app": {"password": "canary-4", "maxUserConnections": 10}}}`},
	{"ExternalDNS", "externaldns", "dns", `{"provider": "cloudflare", "cloudflare": {"apiToken": "canary-5"}}`},
	{"VMInstance", "vminstance", "sized", `{"instanceType": "", "externalPorts": [], "resources": {"cpu": "2", "sockets": "1", "memory": "4Gi"}}`},
	{"Tenant", "tenant", "team", `{"gateway": false, "resourceQuotas": {"services.loadbalancers": 0, "cpu": 4, "memory": "8Gi"}}`},
}

func storeAwkwardApps(w *harness.Workspace) {
	for _, app := range awkwardApps {
		w.Store(app.kind, app.name, app.stored)
	}
}

// wantAwkwardAppsAdopted applies generated.tf, which must import each application and change none.
func wantAwkwardAppsAdopted(t *testing.T, w *harness.Workspace, imports int) {
	t.Helper()
	generated := w.ReadFile("generated.tf")
	if strings.Contains(generated, "canary") {
		t.Errorf("the generated configuration holds a secret:\n%s", generated)
	}
	actions := w.Apply().OK().Actions
	for address, action := range actions {
		if action != "import" {
			t.Errorf("%s plans %s, from:\n%s", address, action, generated)
		}
	}
	if len(actions) != imports {
		t.Errorf("got %v, want %d imports", actions, imports)
	}
	w.Plan().Empty()
	for _, app := range awkwardApps {
		w.WantStored(app.kind, app.name, app.stored)
	}
}

func TestGeneratedConfigurationSpellsAwkwardValues(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t) // v1.7 has no node groups.
	storeAwkwardApps(w)
	var config strings.Builder
	for _, app := range awkwardApps {
		fmt.Fprintf(&config, "import {\n to = cozystack_%s.%[2]s\n id = %[2]q\n}\n", app.typeName, app.name)
	}
	plan := w.Configure(config.String()).Plan("-generate-config-out=generated.tf")
	if generated := w.ReadFile("generated.tf"); strings.Contains(generated, " app.rw = {") {
		// OpenTofu 1.11 does not quote the keys of a map of objects, and its user has to.
		w.WriteFile("generated.tf", strings.Replace(generated, "app.rw", `"app.rw"`, 1))
	} else {
		plan.OK()
	}
	wantAwkwardAppsAdopted(t, w, len(awkwardApps))
	w.WantState("cozystack_vmdisk.upload", "source.upload", `{}`)
	w.WantState("cozystack_tenant.team", "gateway", `false`)
	w.WantState("cozystack_mariadb.shop", "unmanaged_fields", `["users.app.password"]`)
}

func TestImportByIdentity(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.CLI = testenv.Program(t, "terraform")
	w.Store("Redis", "near", `{"replicas": 3}`)
	w.Sandbox.Store("Redis", "tenant-other", "far", spec.Object{})
	w.Converge(`
	import {
		to       = cozystack_redis.near
		identity = { name = "near" }
	}
	import {
		to       = cozystack_redis.far
		identity = { name = "far", namespace = "tenant-other" }
	}
	resource "cozystack_redis" "near" {
		name     = "near"
		replicas = 3
	}
	resource "cozystack_redis" "far" {
		name      = "far"
		namespace = "tenant-other"
	}`).Plans("cozystack_redis.near", "import", "cozystack_redis.far", "import").Quiet()
	w.WantState("cozystack_redis.near", "id", `"tenant-root/near"`)
	w.WantState("cozystack_redis.far", "id", `"tenant-other/far"`)
}

func TestQueryFindsApplicationsAndGeneratesTheirConfiguration(t *testing.T) {
	t.Parallel()
	w := harness.New(t, everyKindOptions(t))
	w.CLI, w.Binary = testenv.Program(t, "terraform"), true
	storeAwkwardApps(w)
	w.Sandbox.Store("Redis", "tenant-other", "far", spec.Object{})
	w.Sandbox.Store("Postgres", "tenant-other", "unseen", spec.Object{})
	query := "list \"cozystack_redis\" \"other\" {\n provider = cozystack\n config { namespace = \"tenant-other\" }\n}\n"
	want := []string{"tenant-other/far"}
	for _, k := range w.Provider.Kinds {
		query += fmt.Sprintf("list \"cozystack_%s\" \"all\" {\n provider = cozystack\n}\n", k.TypeName)
		for _, name := range w.Sandbox.Names(k.Name, sandbox.RootNamespace) {
			want = append(want, sandbox.RootNamespace+"/"+name)
		}
	}
	w.WriteFile("apps.tfquery.hcl", query)

	found := w.Run("query", "-json", "-generate-config-out=generated.tf").OK()
	for _, id := range want {
		if !strings.Contains(found.Output, `"display_name":"`+id+`"`) {
			t.Errorf("the query does not find %s:\n%s", id, found.Output)
		}
	}
	wantAwkwardAppsAdopted(t, w, len(want))
}

func TestQueryReportsANamespaceThatItMayNotRead(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.CLI = testenv.Program(t, "terraform")
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantView))
	w.WriteFile("apps.tfquery.hcl", "list \"cozystack_redis\" \"all\" {\n provider = cozystack\n config { namespace = \"kube-system\" }\n}\n")
	w.Run("query", "-json").Fails("Redis", "tenant-view", "kube-system")
}
