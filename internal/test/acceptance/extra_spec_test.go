package acceptance_test

import (
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestExtraSpecReachesWhatIsNewerThanTheProvider(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	redis := func(lines string) string {
		return "resource \"cozystack_redis\" \"cache\" {\nname = \"cache\"\nresources = { cpu = 1, memory = \"1Gi\" }\n" + lines + "\n}"
	}
	const address = "cozystack_redis.cache"
	newer := redis(`extra_spec = jsonencode({ version = "v9", eviction = { policy = "lru" }, resources = { hugepages = "2Mi" } })`)
	w.Configure(newer).Plan().Warns("has no eviction").Fails("refuses version", "v8")

	editServedSchema(t, w, "Redis", "properties.version.enum", `["v9", "v8", "v7"]`)
	editServedSchema(t, w, "Redis", "properties.resources.properties.hugepages", `{"type": "string"}`)
	editServedSchema(t, w, "Redis", "properties.eviction", `{"type": "object", "default": {}, "properties": {
		"policy": {"type": "string", "default": "none"}, "samples": {"type": "integer", "default": 5}}}`)
	w.Configure(redis(`version = "v9"`)).Plan().OK().Warns("version", "v8", "the cluster's own schema")
	w.Converge(newer).Quiet()
	w.WantStored("Redis", "cache", `{"version": "v9", "eviction": {"policy": "lru"}, "resources": {"cpu": "1", "memory": "1Gi", "hugepages": "2Mi"}}`)
	w.WantState(address, "version", `null`)

	// A key beside the configured one is not drift.
	storeOutside(t, w, "Redis", "cache", "eviction.samples", `9`)
	w.Plan().Empty().Warns("Someone else stored", "eviction.samples")

	storeOutside(t, w, "Redis", "cache", "eviction.policy", `"lfu"`)
	w.Apply().Plans(address, "update")
	w.WantStored("Redis", "cache", `{"version": "v9", "eviction": {"policy": "lru", "samples": 9}, "resources": {"cpu": "1", "memory": "1Gi", "hugepages": "2Mi"}}`)

	w.Converge(redis("")).Warns("version", "changes it to v8").Warns("eviction.policy", "changes it to none")
	w.WantStored("Redis", "cache", `{"eviction": {"samples": 9}, "resources": {"cpu": "1", "memory": "1Gi"}}`)
}

func TestAValueMovesFromExtraSpecToItsAttributeWithoutAWrite(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Configure(`resource "cozystack_redis" "cache" {
		name       = "cache"
		extra_spec = jsonencode({ authEnabled = false, storageClass = "local" })
	}`).Apply().OK()
	withoutWrites(t, w, func() {
		w.Converge(`resource "cozystack_redis" "cache" {
			name          = "cache"
			auth_enabled  = false
			storage_class = "local"
		}`).Plans("cozystack_redis.cache", "update").Quiet()
	})
	w.WantStored("Redis", "cache", `{"authEnabled": false, "storageClass": "local"}`)
}

func TestExtraSpecRefusesAPathThatAnAttributeSets(t *testing.T) {
	t.Parallel()
	harness.New(t).Configure(`resource "cozystack_redis" "top" {
		name         = "top"
		auth_enabled = false
		extra_spec   = jsonencode({ authEnabled = false })
	}
	resource "cozystack_postgres" "nested" {
		name       = "nested"
		quorum     = { min_sync_replicas = 1 }
		extra_spec = jsonencode({ quorum = { minSyncReplicas = 0, maxSyncReplicas = 1 } })
	}
	resource "cozystack_redis" "list" {
		name       = "list"
		extra_spec = jsonencode([])
	}`).Plan().
		Fails("auth_enabled is set both", "extra_spec").
		Fails("quorum.min_sync_replicas is set both", "extra_spec").
		Fails("extra_spec must be a JSON object")
}
