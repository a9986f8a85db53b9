package acceptance_test

import (
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestADataSourceOfAChartsSecretStoresNoWriteOnlyPassword(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	result := w.Configure(`
		resource "cozystack_postgres" "db" {
			name = "db"
			users = {
				orders  = { password = "plain-password" }
				reports = { password_wo = "canary-password", password_wo_version = 1 }
			}
		}
		data "cozystack_tenant_secret" "credentials" {
			name       = "postgres-db-credentials"
			depends_on = [cozystack_postgres.db]
		}`).Apply().OK()
	if strings.Contains(w.ReadFile("terraform.tfstate"), "canary") {
		t.Error("state holds the write-only password")
	}
	result.Warns("leaves out reports")
	w.WantState("data.cozystack_tenant_secret.credentials", "data", `{"orders": "plain-password"}`)
}
