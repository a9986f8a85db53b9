package acceptance_test

import (
	"fmt"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// Each resource sets what v1.7 drops, ignores or migrates, or leaves out what gets a new default or becomes immutable.
func TestStateOfTheBaselinePlansEmptyAfterThePlatformsUpgrade(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	const config = `
	resource "cozystack_postgres" "db" {
		name     = "db"
		replicas = %d
		users    = { orders = { password = "in-state" }, report = { password_wo = "write-only", password_wo_version = 1 } }
	}
	resource "cozystack_mariadb" "db" {
		name  = "db"
		users = { orders = { max_user_connections = 5 } }
	}
	resource "cozystack_kubernetes" "main" {
		name        = "main"
		node_groups = { workers = { max_replicas = 4 } }
		addons      = { fluxcd = { enabled = true } }
	}
	resource "cozystack_kafka" "events" {
		name      = "events"
		zookeeper = { replicas = 3 }
	}
	resource "cozystack_foundationdb" "db" {
		name    = "db"
		cluster = { version = "7.3.63" }
	}
	resource "cozystack_seaweedfs" "store" { name = "seaweedfs" }
	resource "cozystack_rabbitmq" "queue" { name = "queue" }
	resource "cozystack_vmdisk" "disk" {
		name   = "disk"
		source = { http = { url = "https://images.example/disk.img" } }
	}`
	w.Store("SeaweedFS", "seaweedfs", `{}`)
	w.Configure(fmt.Sprintf(config, 2)).Apply().OK()
	before := w.State()

	upgradePlatform(t, w, "v1.7")
	withoutWrites(t, w, func() {
		w.Apply().Empty()
		w.Plan().Empty()
	})
	for address, instance := range before {
		w.WantState(address, "uid", spec.Encode(instance.Attributes["uid"]))
	}

	w.Configure(fmt.Sprintf(config, 3)).Apply().Plans("cozystack_postgres.db", "update")
	stored, _ := w.Sandbox.Stored("Postgres", sandbox.RootNamespace, "db")
	harness.WantJSON(t, "replicas", stored["replicas"], `3`)
	w.WantStored("SeaweedFS", "seaweedfs", `{"master": {"volumeSizeLimitMB": 1000}}`)
}
