package acceptance_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestEveryWarningReachesTheScreen(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const config = `
		resource "cozystack_tenant" "team" {
			name           = "team"
			etcd           = %[1]t
			monitoring     = %[1]t
			seaweedfs      = %[1]t
			wait_for_ready = false
		}
		resource "terraform_data" "later" { input = "later-%[1]t" }
		resource "cozystack_redis" "unnamed" {
			count          = %d
			name           = terraform_data.later.output
			extra_spec     = jsonencode({ unheardOf = 1 })
		}`
	w.Configure(fmt.Sprintf(config, true, 0)).Apply().OK()
	screen := w.Configure(fmt.Sprintf(config, false, 2)).Run("plan", "-no-color").OK().Output
	for _, label := range []string{"etcd", "monitoring", "seaweedfs"} {
		if !strings.Contains(screen, "Turning "+label+" off can lose data") {
			t.Errorf("the screen does not warn of %s", label)
		}
	}
	if strings.Contains(screen, "more similar") || strings.Count(screen, "(unheardOf)") != 2 {
		t.Errorf("warnings were folded:\n%s", screen)
	}
}

func TestAnImportedPinStaysOrThePlanSaysThatItGoes(t *testing.T) {
	t.Parallel()
	for user, stored := range map[string]string{sandbox.Admin: `{"replicas": 4, "version": "v18"}`, sandbox.TenantAdmin: `{"replicas": 4}`} {
		w := harness.New(t)
		w.UseKubeconfig(w.Sandbox.Kubeconfig(user))
		w.Store("Postgres", "db", `{"replicas": 3, "version": "v18"}`)
		applied := w.Configure(`
			import {
				to = cozystack_postgres.db
				id = "db"
			}
			resource "cozystack_postgres" "db" {
				name     = "db"
				replicas = 4
			}`).Apply().OK()
		if applied.Has("warning", "may unpin", "version") != (user != sandbox.Admin) {
			t.Errorf("as %s, the plan says:\n%s", user, applied)
		}
		w.WantStored("Postgres", "db", stored)
	}
}

func TestAnAdoptionShowsWhatItOverwritesAndStopsAtMore(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	const storage = `{"name": %q, "retentionPeriod": "3d", "deduplicationInterval": "15s", "storage": "10Gi"}`
	storages := func(second string) string {
		return fmt.Sprintf(`{"metricsStorages": [`+storage+", "+storage+"]}", "short", second)
	}
	w.Store("Monitoring", "monitoring", storages("long"))
	w.Configure(`resource "cozystack_monitoring" "m" {
		name             = "monitoring"
		metrics_storages = [{ name = "short", retention_period = "3d", deduplication_interval = "15s", storage = "10Gi" }]
	}`).Plan("-out=saved").Plans("cozystack_monitoring.m", "create").Warns("metrics_storages", "overwrites", "long")

	w.Store("Monitoring", "monitoring", storages("newer"))
	withoutWrites(t, w, func() { w.Apply("saved").Fails("adoption_digest") })
	w.Apply().OK().Warns("metrics_storages", "newer")
	w.WantStored("Monitoring", "monitoring", fmt.Sprintf(`{"metricsStorages": [`+storage+"]}", "short"))
}

func TestLossesBesideUnknownValuesAndJSON(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	const config = `
		resource "terraform_data" "later" { input = %q }
		resource "cozystack_postgres" "unknown" {
			name       = "unknown"
			databases  = { %s }
			extra_spec = jsonencode({ external = terraform_data.later.output == "" })
		}
		resource "cozystack_postgres" "nulled" {
			name       = "nulled"
			extra_spec = jsonencode({ %s })
		}
		resource "cozystack_kafka" "k" {
			name   = "k"
			topics = [{ name = "a", partitions = %d, replicas = 1 }]
		}`
	w.Configure(fmt.Sprintf(config, "first", "app = {}, orders = {}", "", 1)).Apply().OK()
	storeOutside(t, w, "Postgres", "nulled", "databases", `{"theirs": {}}`)
	w.Store("Kafka", "k", `{"topics": [{"name": "a", "partitions": 1, "replicas": 1, "config": {}, "owner": "team"}]}`)
	w.Configure(fmt.Sprintf(config, "second", "app = {}", "databases = null", 2)).Plan().
		Warns("Postgres tenant-root/unknown", "databases.orders", "dropped").
		Warns("Postgres tenant-root/nulled", "databases.theirs", "dropped").
		Warns("Kafka tenant-root/k", "removes a stored value", "topics[0].owner")
}

func TestASavedPlanStopsAtAListThatGrewSince(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	const topic = `{"name": %q, "partitions": 1, "replicas": 1, "config": {}}`
	w.Configure(`resource "cozystack_kafka" "k" { name = "k" }`).Apply().OK()
	w.Store("Kafka", "k", fmt.Sprintf(`{"topics": [`+topic+"]}", "a"))
	w.Configure(`resource "cozystack_kafka" "k" {
		name   = "k"
		topics = [for name in ["a", "b"] : { name = name, partitions = 1, replicas = 1 }]
	}`).Plan("-out=saved").OK()
	w.Store("Kafka", "k", fmt.Sprintf(`{"topics": [`+topic+", "+topic+"]}", "a", "c"))
	withoutWrites(t, w, func() { w.Apply("saved").Fails("topics", "new plan") })
}

func TestAnOutputDependsOnlyOnTheSettingsThatItReads(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Settings += "\ncluster_domain = terraform_data.domain.output"
	const config = `
		resource "terraform_data" "domain" {
			input            = "cozy.local"
			triggers_replace = %[1]q
		}
		resource "cozystack_tenant" "team" {
			name     = "team"
			metadata = { labels = { stage = %[1]q } }
		}
		resource "cozystack_redis" "cache" {
			name      = "cache"
			namespace = cozystack_tenant.team.status_namespace
		}`
	w.Configure(fmt.Sprintf(config, "a")).Apply().OK()
	w.Configure(fmt.Sprintf(config, "b")).Apply().Plans("terraform_data.domain", "replace", "cozystack_tenant.team", "update")
}

func TestAModuleOfOurOwnIsDestroyedAfterItsMarkIsDropped(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Configure(`resource "cozystack_etcd" "etcd" { name = "etcd" }`).Apply().OK()
	w.Sandbox.SetMetadata("Etcd", sandbox.RootNamespace, "etcd", nil, nil)
	w.Destroy().OK()
	if left := w.Sandbox.Names("Etcd", sandbox.RootNamespace); len(left) > 0 {
		t.Errorf("%v was left running", left)
	}
}

func TestADataSourceSeesTheWriteOfAnotherAlias(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const config = `
		provider "cozystack" {
			alias       = "writer"
			config_path = "kubeconfig"
			namespace   = "tenant-root"
		}
		resource "terraform_data" "start" { triggers_replace = %[1]d }
		data "cozystack_redis" "before" {
			count      = 7
			name       = "r${count.index}"
			depends_on = [terraform_data.start]
		}
		resource "cozystack_redis" "written" {
			provider   = cozystack.writer
			name       = "written"
			replicas   = %[1]d
			depends_on = [data.cozystack_redis.before]
		}
		data "cozystack_redis" "after" {
			name       = "written"
			depends_on = [cozystack_redis.written]
		}`
	w.Binary = true // Each alias needs a process of its own.
	for index := range 7 {
		w.Store("Redis", fmt.Sprint("r", index), `{}`)
	}
	w.Configure(fmt.Sprintf(config, 3)).Apply().OK()
	w.Configure(fmt.Sprintf(config, 4)).Apply().OK()
	w.WantState("data.cozystack_redis.after", "replicas", `4`)
}

func TestADestroyPlanSaysThatTheObjectIsAnotherClusters(t *testing.T) {
	t.Parallel()
	w, other := harness.New(t), harness.New(t)
	w.Configure(`resource "cozystack_redis" "cache" { name = "cache" }`).Apply().OK()
	other.Store("Redis", "first", `{}`)
	other.Store("Redis", "cache", `{}`)
	w.UseKubeconfig(other.Sandbox.Kubeconfig(sandbox.Admin))
	w.Plan("-destroy").OK().Warns("Redis tenant-root/cache, which was recreated", "another cluster")
}

func TestJSONSendsAKeyThatOnlyATemplateKnowsAndRemovesOneThatIsStored(t *testing.T) {
	t.Parallel()
	w := newAudited(t, onBaseline) // v1.7 has no node groups.
	const config = `
		resource "cozystack_clickhouse" "c" {
			name       = "c"
			extra_spec = jsonencode({ clusterDomain = "cozy.local" })
		}
		resource "cozystack_kubernetes" "k" {
			name        = "k"
			node_groups = { md0 = {} }
			extra_spec  = jsonencode({ %s })
		}`
	w.Configure(fmt.Sprintf(config, "")).Apply().OK().Warns("clusterDomain", "is sent")
	w.WantStored("ClickHouse", "c", `{"clusterDomain": "cozy.local"}`)
	clean, _ := w.Sandbox.Stored("Kubernetes", sandbox.RootNamespace, "k")

	storeOutside(t, w, "Kubernetes", "k", "nodeGroups.md0.ephemeralStorage", `"20Gi"`)
	w.Converge(fmt.Sprintf(config, "nodeGroups = { md0 = { ephemeralStorage = null } }"))
	w.WantStored("Kubernetes", "k", spec.Encode(clean))
}

func TestTheClustersReleaseIsJudgedFromAllItsKinds(t *testing.T) {
	t.Parallel()
	// A rule that only the older release has, on a kind that looks the same in both.
	for release, refused := range map[string]bool{"v1.5.4": true, "v1.6.2": false} {
		w := harness.New(t, sandbox.Options{Release: release})
		for index, original := range w.Provider.Kinds {
			if original.Name == "Bucket" {
				changed := *original
				changed.Kind = new(*original.Kind)
				changed.Rules = []kind.Rule{{ID: "old", Require: "false", Message: "Only of old.", Releases: []string{"v1.5.4"}}}
				w.Provider.Kinds[index] = &changed
			}
		}
		if planned := w.Configure(`resource "cozystack_bucket" "b" { name = "b" }`).Plan(); planned.Has("error", "Only of old") != refused {
			t.Errorf("on %s, the plan says:\n%s", release, planned)
		}
	}
}

func TestAPlanSaysThatAWriteResumesASuspendedRelease(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t) // From v1.6.5 a write resumes nothing.
	w.Configure(redisBlocks("replicas = 3", "cache")).Apply().OK()
	w.Sandbox.EditRelease("Redis", sandbox.RootNamespace, "cache", sandbox.ReleaseEdit{Suspend: new(true)})
	w.Configure(redisBlocks("replicas = 4", "cache")).Plan().OK().Warns("resumes Redis tenant-root/cache", "restore")
}
