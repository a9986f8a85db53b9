package acceptance_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

func TestValuesThatThePlatformStoresAtCreateAreKept(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	w.Sandbox.OnCreate(func(_, _, _ string, values spec.Object) { values["version"] = "v7" })
	const config = `resource "cozystack_redis" "cache" {
		name     = "cache"
		replicas = %d
	}`
	w.Converge(fmt.Sprintf(config, 1))
	w.WantState("cozystack_redis.cache", "version", `null`)
	w.WantState("cozystack_redis.cache", "unmanaged_fields", `["version"]`)

	w.Configure(fmt.Sprintf(config, 3)).Apply().Plans("cozystack_redis.cache", "update").Quiet()
	w.WantStored("Redis", "cache", `{"replicas": 3, "version": "v7"}`)
}

func TestValuesOfUpgradesAndRestoresAreListedAndKept(t *testing.T) {
	t.Parallel()
	w := newAudited(t, onBaseline) // v1.7 has no node groups.
	const config = `
		resource "cozystack_rabbitmq" "queue" {
			name     = "queue"
			replicas = %[1]d
			%[2]s
		}
		resource "cozystack_kubernetes" "k" {
			name        = "k"
			node_groups = { web = { max_replicas = %[1]d } }
		}
		resource "cozystack_postgres" "db" {
			name      = "db"
			replicas  = %[1]d
			databases = { app = {} }
		}`
	const (
		md0       = `{"diskSize": "20Gi", "instanceType": "u1.medium", "minReplicas": 0, "maxReplicas": 10, "roles": ["ingress-nginx"]}`
		bootstrap = `{"enabled": true, "oldName": "old"}`
		backup    = `{"s3CredentialsSecret": {"name": "restore"}}`
		restored  = `{"roles": {}, "extensions": ["hstore"]}`
	)
	w.Configure(fmt.Sprintf(config, 1, "")).Apply().OK()
	storeOutside(t, w, "RabbitMQ", "queue", "version", `"v3.13"`)
	storeOutside(t, w, "Kubernetes", "k", "nodeGroups.md0", md0)
	storeOutside(t, w, "Postgres", "db", "bootstrap", bootstrap)
	storeOutside(t, w, "Postgres", "db", "backup", backup)
	storeOutside(t, w, "Postgres", "db", "databases.restored", restored)

	w.Apply().Empty().Warns("RabbitMQ tenant-root/queue", "version").Warns("Kubernetes tenant-root/k", "md0").
		Warns("Postgres tenant-root/db", "bootstrap", "restored")
	w.WantState("cozystack_rabbitmq.queue", "unmanaged_fields", `["version"]`)
	w.WantState("cozystack_kubernetes.k", "unmanaged_fields", `["node_groups.md0"]`)
	w.WantState("cozystack_postgres.db", "unmanaged_fields",
		`["backup.s3_credentials_secret.name", "bootstrap.enabled", "bootstrap.old_name", "databases.restored"]`)

	// Only a new path is worth a warning.
	w.Converge(fmt.Sprintf(config, 5, "")).Quiet()
	w.WantStored("RabbitMQ", "queue", `{"replicas": 5, "version": "v3.13"}`)
	w.WantStored("Kubernetes", "k", `{"nodeGroups": {"md0": `+md0+`,
		"web": {"diskSize": "20Gi", "instanceType": "u1.medium", "minReplicas": 0, "maxReplicas": 5}}}`)
	w.WantStored("Postgres", "db", `{"replicas": 5, "bootstrap": `+bootstrap+`, "backup": `+backup+`,
		"databases": {"app": {"roles": {}}, "restored": `+restored+`}}`)

	w.Configure(fmt.Sprintf(config, 5, `lifecycle {
		postcondition {
			condition     = length(self.unmanaged_fields) == 0
			error_message = "Stray: ${join(", ", self.unmanaged_fields)}."
		}
	}`)).Plan().Fails("Stray: version.")

	// Configuring the value takes it over, and deleting that line then gives it up.
	w.Configure(fmt.Sprintf(config, 5, `version = "v3.13"`)).Apply().Plans("cozystack_rabbitmq.queue", "update").Quiet()
	w.WantState("cozystack_rabbitmq.queue", "unmanaged_fields", `[]`)
	w.Configure(fmt.Sprintf(config, 5, "")).Plan().Plans("cozystack_rabbitmq.queue", "update").Warns("from v3.13 to v4.2")
}

func TestOmittedBlocksAndUnknownKeysSurviveAnUpdate(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	const config = `resource "cozystack_vminstance" "vm" {
		name         = "vm"
		disks        = [{ name = "system" }, { name = "data" }]
		resources    = {}
		run_strategy = %q
		%s
	}`
	w.Configure(fmt.Sprintf(config, "Halted", "")).Apply().OK()
	const theirs = `"subnets": [{"name": "old"}], "future": {"deep": [1, {"empty": {}}]}, "resources": {"hugepages": "2Mi"},
		"disks": [{"name": "system"}, {"name": "data", "serial": "abc"}]`
	w.Store("VMInstance", "vm", `{"runStrategy": "Halted", `+theirs+`}`)

	w.Converge(fmt.Sprintf(config, "Manual", "")).Plans("cozystack_vminstance.vm", "update").Warns("subnets", "future", "hugepages")
	w.WantStored("VMInstance", "vm", `{"runStrategy": "Manual", `+theirs+`}`)

	w.Configure(fmt.Sprintf(config, "Manual", "subnets = []")).Validate().Fails("Unsupported argument", "subnets")
}

func TestASavedPlanLosesNothingThatWasStoredSince(t *testing.T) {
	t.Parallel()
	w := newAudited(t, onBaseline) // v1.7 refuses to expose an existing Redis.
	const config = `
		resource "cozystack_kafka" "silent" {
			name     = "silent"
			external = %[1]t
		}
		resource "cozystack_kafka" "owner" {
			name     = "owner"
			external = %[1]t
			topics   = [{ name = "first", partitions = 1, replicas = 1, config = "{}" }]
		}
		resource "cozystack_redis" "cache" {
			name     = "cache"
			external = %[1]t
			replicas = 1
		}`
	const topics = `[{"name": "first", "partitions": 1, "replicas": 1, "config": {}}, {"name": "late", "partitions": 1, "replicas": 1, "config": {}}]`
	w.Configure(fmt.Sprintf(config, false)).Apply().OK()
	w.Configure(fmt.Sprintf(config, true)).Plan("-out=saved").OK()
	storeOutside(t, w, "Kafka", "silent", "topics", topics)
	storeOutside(t, w, "Kafka", "owner", "topics", topics)
	storeOutside(t, w, "Redis", "cache", "replicas", `4`)

	w.Apply("saved").Fails("cozystack_kafka.owner", "topics", "new plan").Fails("cozystack_redis.cache", "replicas", "new plan")
	w.WantStored("Kafka", "silent", `{"external": true, "topics": `+topics+`}`)
	w.WantStored("Kafka", "owner", `{"external": false, "topics": `+topics+`}`)
	w.WantStored("Redis", "cache", `{"external": false, "replicas": 4}`)
	w.WantState("cozystack_redis.cache", "external", `false`)

	w.Apply().Plans("cozystack_kafka.owner", "update", "cozystack_redis.cache", "update")
	w.WantStored("Redis", "cache", `{"external": true, "replicas": 1}`)
}

func TestMetadataManagesOnlyTheConfiguredKeys(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	const config = `resource "cozystack_redis" "cache" {
		name     = "cache"
		replicas = 1
		metadata = %s
	}`
	const managedBy = "app.kubernetes.io/managed-by"
	want := func(wantLabels, wantAnnotations map[string]string) {
		t.Helper()
		labels, annotations, _ := w.Sandbox.Metadata("Redis", sandbox.RootNamespace, "cache")
		// The provider has an annotation of its own, by which it recognises its create.
		maps.DeleteFunc(annotations, func(key, _ string) bool { return key != "note" && key != "theirs" })
		if !maps.Equal(labels, wantLabels) || !maps.Equal(annotations, wantAnnotations) {
			t.Errorf("got %v and %v, want %v and %v", labels, annotations, wantLabels, wantAnnotations)
		}
		w.WantStored("Redis", "cache", `{"replicas": 1}`)
	}
	theirs := map[string]string{"theirs": "x"}

	w.Configure(fmt.Sprintf(config, `{ labels = { team = "a", tier = "gold" }, annotations = { note = "Hi there" } }`)).Apply().OK()
	w.Sandbox.SetMetadata("Redis", sandbox.RootNamespace, "cache", theirs, theirs)
	w.Plan().Empty().Quiet()

	w.Sandbox.SetMetadata("Redis", sandbox.RootNamespace, "cache", map[string]string{"team": "b"}, nil)
	w.Apply().Plans("cozystack_redis.cache", "update")
	want(map[string]string{managedBy: "terraform", "team": "a", "tier": "gold", "theirs": "x"}, map[string]string{"note": "Hi there", "theirs": "x"})

	w.Converge(fmt.Sprintf(config, `{ labels = { team = "a" } }`))
	want(map[string]string{managedBy: "terraform", "team": "a", "theirs": "x"}, theirs)
	w.WantState("cozystack_redis.cache", "metadata", `{"labels": {"team": "a"}, "annotations": null}`)
}
