package acceptance_test

import (
	"fmt"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestAnUpdateLeavesIgnoredChangesAlone(t *testing.T) {
	t.Parallel()
	const config = `resource "cozystack_redis" "r" {
		name     = "r"
		replicas = 3
		size     = %q
		lifecycle { ignore_changes = [replicas] }
	}`
	w := harness.New(t)
	w.Converge(fmt.Sprintf(config, "1Gi"))
	w.Store("Redis", "r", `{"replicas": 5, "size": "1Gi"}`)
	w.Converge(fmt.Sprintf(config, "2Gi"))
	w.WantStored("Redis", "r", `{"replicas": 5, "size": "2Gi"}`)
}

func TestAnImportKeepsDatabasesWhoseChangesAreIgnored(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Store("Postgres", "db", `{"databases": {"orders": {"roles": {}}}}`)
	w.Converge(`import {
		to = cozystack_postgres.db
		id = "tenant-root/db"
	}
	resource "cozystack_postgres" "db" {
		name         = "db"
		wait_timeout = "1m"
		lifecycle { ignore_changes = [databases] }
	}`).Quiet()
	w.WantStored("Postgres", "db", `{"databases": {"orders": {"roles": {}}}}`)
}

func TestAnIgnoredImmutableValueBlocksNoUpdate(t *testing.T) {
	t.Parallel()
	const config = `resource "cozystack_redis" "r" {
		name          = "r"
		storage_class = %q
		replicas      = %d
		lifecycle { ignore_changes = [storage_class] }
	}`
	w := harness.New(t)
	w.Converge(fmt.Sprintf(config, "local", 3))
	w.Converge(fmt.Sprintf(config, "replicated", 4))
	w.WantStored("Redis", "r", `{"replicas": 4, "storageClass": "local"}`)
}

func TestAnIgnoredVersionSendsNoWriteOnlySecret(t *testing.T) {
	t.Parallel()
	const config = `resource "cozystack_postgres" "db" {
		name     = "db"
		replicas = %[1]d
		users    = { app = { password_wo = "password-number-%[1]d", password_wo_version = "%[1]d" } }
		lifecycle { ignore_changes = [users] }
	}`
	w := harness.New(t)
	w.Converge(fmt.Sprintf(config, 3))
	w.Converge(fmt.Sprintf(config, 4))
	w.WantStored("Postgres", "db", `{"replicas": 4, "users": {"app": {"password": "password-number-3"}}}`)
}
