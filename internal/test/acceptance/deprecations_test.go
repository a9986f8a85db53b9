package acceptance_test

import (
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestADeprecatedFieldWarnsOnlyWhereItIsConfigured(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Store("MariaDB", "old", `{"backup": {"enabled": true, "schedule": "0 3 * * *"}}`)
	const others = `resource "terraform_data" "nothing" { input = { url = tostring(null) } }
	resource "cozystack_postgres" "db" {
		name   = "db"
		backup = { retention_policy = "7d", endpoint_url = terraform_data.nothing.output.url }
	}
	data "cozystack_mariadb" "old" { name = "old" }
	output "whole" {
		value     = [cozystack_postgres.db, data.cozystack_mariadb.old]
		sensitive = true
	}
	`
	w.Configure(others).Apply().OK().Quiet()

	// Were the attribute left out of the generated configuration, the import would end the backups.
	w.Configure(others + "import {\n to = cozystack_mariadb.old\n id = \"old\"\n}").Plan("-generate-config-out=generated.tf").OK()
	plan := w.Plan().Warns("deprecates", "(backup)", "still works", "cozystack_backup_plan")
	if len(plan.Diagnostics) != 1 {
		t.Errorf("want a warning for the block alone:\n%s", plan)
	}
	w.Apply().Plans("cozystack_mariadb.old", "import")
	w.WantStored("MariaDB", "old", `{"backup": {"enabled": true, "schedule": "0 3 * * *"}}`)
}
