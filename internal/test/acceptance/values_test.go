package acceptance_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestZeroValuesAreSentAndKept(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	const config = `
		resource "cozystack_redis" "cache" {
			name         = "cache"
			auth_enabled = false
			resources    = {}
			version      = null
			replicas     = %d
		}
		resource "cozystack_postgres" "db" {
			name      = "db"
			quorum    = { min_sync_replicas = 0 }
			backup    = { retention_policy = "" }
			databases = { app = { %s } }
		}`
	const storedPostgres = `{"quorum": {"minSyncReplicas": 0}, "backup": {"retentionPolicy": ""}, "databases": {"app": {"roles": {}%s}}}`

	w.Converge(fmt.Sprintf(config, 1, "extensions = []")).Quiet()
	w.WantStored("Redis", "cache", `{"authEnabled": false, "resources": {}, "replicas": 1}`)
	w.WantStored("Postgres", "db", fmt.Sprintf(storedPostgres, `, "extensions": []`))
	w.WantState("cozystack_postgres.db", "databases.app.extensions", `[]`)
	w.WantState("cozystack_postgres.db", "databases.app.roles", `null`)

	w.Converge(fmt.Sprintf(config, 3, "")).Plans("cozystack_redis.cache", "update", "cozystack_postgres.db", "update").Quiet()
	w.WantStored("Redis", "cache", `{"authEnabled": false, "resources": {}, "replicas": 3}`)
	w.WantStored("Postgres", "db", fmt.Sprintf(storedPostgres, ""))
	w.WantState("cozystack_redis.cache", "auth_enabled", `false`)
	w.WantState("cozystack_postgres.db", "databases.app.extensions", `null`)
}

func TestOnlyAChangeOfValueIsDrift(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	w.Configure(`
		resource "cozystack_kubernetes" "k" {
			name   = "k"
			addons = { cert_manager = { enabled = true } }
		}
		resource "cozystack_kubernetes" "spaced" {
			name          = "spaced"
			control_plane = { api_server = { extra_volumes = ["{ \"secret\": {}, \"name\": \"keys\" }"] } }
		}
		resource "cozystack_postgres" "db" {
			name       = "db"
			postgresql = { parameters = { max_connections = 200, x = "007" } }
		}
		resource "cozystack_redis" "cache" {
			name = "cache"
			size = "1024Mi"
		}`).Apply().OK().Quiet()
	wantConfigured := func() {
		t.Helper()
		w.WantStored("Kubernetes", "k", `{"addons": {"certManager": {"enabled": true}}}`)
		w.WantStored("Postgres", "db", `{"postgresql": {"parameters": {"max_connections": "200", "x": "007"}}}`)
		w.WantStored("Kubernetes", "spaced", `{"controlPlane": {"apiServer": {"extraVolumes": [{"name": "keys", "secret": {}}]}}}`)
		w.WantStored("Redis", "cache", `{"size": "1024Mi"}`)
	}
	wantConfigured()

	storeOutside(t, w, "Postgres", "db", "postgresql.parameters.max_connections", `200`)
	storeOutside(t, w, "Redis", "cache", "size", `"1Gi"`)
	withoutWrites(t, w, func() { w.Apply().Empty().Quiet() })
	w.WantState("cozystack_postgres.db", "postgresql.parameters", `{"max_connections": "200", "x": "007"}`)
	w.WantState("cozystack_redis.cache", "size", `"1024Mi"`)

	storeOutside(t, w, "Kubernetes", "k", "addons.certManager.enabled", `false`)
	storeOutside(t, w, "Postgres", "db", "postgresql.parameters", `{"max_connections": "200", "x": 7}`)
	storeOutside(t, w, "Redis", "cache", "size", `"2Gi"`)
	w.Apply().Plans("cozystack_kubernetes.k", "update", "cozystack_postgres.db", "update", "cozystack_redis.cache", "update")
	wantConfigured()
}

func TestMapKeysArriveUnchanged(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	w.Converge(`
		resource "cozystack_tenant" "team" {
			name            = "team"
			resource_quotas = { "services.loadbalancers" = 1, memory = "8Gi" }
		}
		resource "cozystack_postgres" "db" {
			name  = "db"
			users = { appUser = { replication = true }, app_user = { replication = false } }
		}`).Quiet()
	w.WantStored("Tenant", "team", `{"resourceQuotas": {"services.loadbalancers": "1", "memory": "8Gi"}}`)
	w.WantStored("Postgres", "db", `{"users": {"appUser": {"replication": true}, "app_user": {"replication": false}}}`)
	w.WantState("cozystack_postgres.db", "users.appUser.replication", `true`)
	w.WantState("cozystack_postgres.db", "users.app_user.replication", `false`)
}

func TestJSONKeepsItsDigitsAndChangesShapeInPlace(t *testing.T) {
	t.Parallel()
	w := newAudited(t)
	const config = `resource "cozystack_kubernetes" "k" {
		name          = "k"
		control_plane = { replicas = %d }
		addons        = { cilium = { values_override = %s } }
	}`
	const stored = `{"controlPlane": {"replicas": %d}, "addons": {"cilium": {"valuesOverride": %s}}}`
	const numbers = `{"big":9007199254740993,"millis":21600000}`

	// The server rounds the big number in its replies, and the second write starts from one.
	for _, replicas := range []int{1, 3} {
		w.Converge(fmt.Sprintf(config, replicas, "jsonencode("+numbers+")")).Quiet()
		w.WantStored("Kubernetes", "k", fmt.Sprintf(stored, replicas, numbers))
	}
	for _, r := range writeRequests(w) {
		if !strings.Contains(string(r.Body), numbers) {
			t.Errorf("%s lacks %s: %s", r.Method, numbers, r.Body)
		}
	}

	const reshaped = `{"big": [{"on": true}, "two"], "millis": {"max": null}}`
	w.Converge(fmt.Sprintf(config, 3, fmt.Sprintf("%q", reshaped))).Plans("cozystack_kubernetes.k", "update")
	w.WantStored("Kubernetes", "k", fmt.Sprintf(stored, 3, reshaped))

	// Spacing and the order of keys mean nothing.
	w.Configure(fmt.Sprintf(config, 3, `jsonencode({ millis = { max = null }, big = [{ on = true }, "two"] })`))
	withoutWrites(t, w, func() { w.Apply().OK() })
}
