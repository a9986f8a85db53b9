package acceptance_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// nullDatabaseOutputs are those that need Cozystack v1.7 or TLS, which the demo of every kind lacks.
var nullDatabaseOutputs = []string{
	"MariaDB.ca_certificate", "MongoDB.ca_certificate", "NATS.ca_certificate", "OpenSearch.ca_certificate",
	"Postgres.ca_certificate", "Qdrant.ca_certificate", "RabbitMQ.ca_certificate", "Redis.ca_certificate",
	"RabbitMQ.endpoints.management_tls_port", "RabbitMQ.endpoints.tls_port",
}

func TestWhatAnOperatorWouldDropIsRepairedRefusedOrAnnounced(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	config := func(users string, passwordVersion int) string {
		return fmt.Sprintf(`
		resource "cozystack_postgres" "db" {
			name      = "db"
			replicas  = 1
			users     = { %s }
			databases = { orders = { extensions = ["citext", "uuid-ossp"] } }
		}
		resource "cozystack_rabbitmq" "jobs" {
			name             = "jobs"
			resources_preset = "c1.small"
			users            = { worker = { password_wo = "secret-%[2]d", password_wo_version = %[2]d } }
		}`, users, passwordVersion)
	}
	w.Converge(config("shop = {}, intern = {}", 1))
	w.WantStored("Postgres", "db", `{"replicas": 1, "users": {"shop": {}, "intern": {}},
		"databases": {"orders": {"extensions": ["citext", "\"uuid-ossp\""], "roles": {}}}}`)
	w.WantState("cozystack_postgres.db", "endpoints.read_host", `"postgres-db-r.tenant-root.svc.cozy.local"`)

	w.Configure(config("shop = {}", 2)).Apply().
		Fails("cozystack_rabbitmq.jobs", "Only the old password would work", "under a new name").
		Warns("cozystack_postgres.db", "can still sign in", "Not dropped: intern.")
	w.WantStored("RabbitMQ", "jobs", `{"resourcesPreset": "c1.small", "users": {"worker": {"password": "secret-1"}}}`)
}

func TestCredentialsHoldThePasswordThatWorksWhereTheChartIgnoresAConfiguredOne(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	const db, blog = "cozystack_postgres.db", "cozystack_mariadb.blog"
	config := func(postgresUser, mariaDBUser string) string {
		return fmt.Sprintf(`
		resource "cozystack_postgres" "db" {
			name  = "db"
			users = {
				early = { password_wo = "canary0123456789", password_wo_version = 1 }
				%s
			}
		}
		resource "cozystack_mariadb" "blog" {
			name  = "blog"
			users = { %s }
		}`, postgresUser, mariaDBUser)
	}
	w.Configure(config("", "")).Apply().OK()
	if err := w.Sandbox.UseRelease("v1.7"); err != nil {
		t.Fatal(err)
	}

	w.Configure(config(`late = { password_wo = "canary-ignored", password_wo_version = 1 }`, "writer = {}")+`
		resource "cozystack_mongodb" "catalog" {
			name   = "catalog"
			backup = { enabled = true, use_system_bucket = true }
		}
		resource "cozystack_valkey" "cache" { name = "cache" }`).
		Apply().OK().Warns(db, "users.late.password", "read the password from")
	w.Plan().Empty()

	secret := func(name string) map[string]string {
		t.Helper()
		data, found := w.Sandbox.Secret(sandbox.RootNamespace, name)
		if !found {
			t.Fatalf("there is no Secret %s", name)
		}
		return data
	}
	// The password from before the upgrade still works, and stays out of the state. The new user's is generated.
	postgres := secret("postgres-db-credentials")
	if postgres["early"] != "canary0123456789" {
		t.Fatalf("the chart did not keep the configured password: %v", postgres)
	}
	w.WantState(db, "credentials", spec.Encode(spec.Object{"late": postgres["late"]}))
	if state := w.ReadFile("terraform.tfstate"); strings.Contains(state, "canary") {
		t.Errorf("state holds a write-only password:\n%s", state)
	}
	w.WantState(db, "ca_certificate", spec.Encode(secret("postgres-db.tenant-ca")["ca.crt"]))

	w.WantStored("MariaDB", "blog", `{"users": {"writer": {"maxUserConnections": 0}}}`)
	w.WantState(blog, "credentials.writer", spec.Encode(secret("mariadb-blog-credentials")["writer"]))
	w.WantStored("MongoDB", "catalog", `{"backup": {"enabled": true, "useSystemBucket": true}}`)
	w.WantState("cozystack_mongodb.catalog", "credentials.password", spec.Encode(secret("mongodb-catalog-credentials")["password"]))
	w.WantState("cozystack_valkey.cache", "credentials.password", spec.Encode(secret("valkey-cache-auth")["password"]))

	// A rotation would do nothing, and would leave no stored value by which to recognize the password in force.
	rotated := strings.Replace(config("", ""), `"canary0123456789", password_wo_version = 1`, `"canary-new", password_wo_version = 2`, 1)
	w.Configure(rotated).Plan().Fails(db, "The password would not change", "under a new name")
}
