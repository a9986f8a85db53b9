package acceptance_test

import (
	"fmt"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestAChangeReplacesOnlyWhatUsesAnEntryThatItAlters(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const config = `
		resource "cozystack_postgres" "db" {
			name  = "db"
			users = { %s }
			%s
		}
		resource "terraform_data" "client" { triggers_replace = cozystack_postgres.db.credentials["orders"] }`
	w.Configure(fmt.Sprintf(config, `orders = {}`, "")).Apply().OK()
	for _, step := range [][2]string{
		{`orders = {}`, "deletion_protection = true"},
		{`orders = { replication = true }, reports = {}`, "deletion_protection = true"},
	} {
		w.Configure(fmt.Sprintf(config, step[0], step[1])).Apply().Plans("cozystack_postgres.db", "update")
	}
	secret, _ := w.Sandbox.Secret(sandbox.RootNamespace, "postgres-db-credentials")
	w.WantState("cozystack_postgres.db", "credentials", spec.Encode(secret))
	if len(secret) != 2 {
		t.Errorf("the Secret has %d users", len(secret))
	}

	// Protection does not block the create of what was deleted outside Terraform.
	w.Sandbox.Remove("Postgres", sandbox.RootNamespace, "db")
	w.Plan().Plans("cozystack_postgres.db", "create", "terraform_data.client", "replace")
	w.Destroy().OK()
}

func TestAPlanWithTheViewGroupsRightsIsEmptyAndWarnsOnce(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Configure(redisFleet(3) + `
		output "passwords" {
			value     = cozystack_redis.fleet[*].credentials
			sensitive = true
		}
		output "workloads" { value = cozystack_redis.fleet[0].workloads_ready }`).Apply().OK()
	w.Sandbox.CatchUp() // The apply did not wait for the workloads.
	w.Sandbox.SetWorkloads("Redis", sandbox.RootNamespace, "cache-0", "False")
	w.Apply().OK()
	w.WantState("cozystack_redis.fleet[0]", "workloads_ready", "false")

	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantView))
	if result := w.Plan("-detailed-exitcode").Empty().Warns("are not refreshed"); len(result.Diagnostics) != 1 {
		t.Errorf("want one warning, got:\n%s", result)
	}
}
