package acceptance_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestABlockThatMovesKeepsItsObject(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	const typed = `resource "cozystack_postgres" "%s" {
		name     = "db"
		replicas = 3
		users    = { orders = { password = "canary-password" } }
	}`
	const stored = `{"replicas": 3, "users": {"orders": {"password": "canary-password"}}}`
	w.Configure(fmt.Sprintf(typed, "db")).Apply().OK()
	w.Configure(fmt.Sprintf(typed, "renamed")).Plan().OK().Warns("destroys Postgres tenant-root/db with its data", "moved {")

	w.Configure(`
		resource "cozystack_application" "db" {
			kind = "Postgres"
			name = "db"
			spec = jsonencode({ replicas = 3, users = { orders = {} } })
		}
		moved {
			from = cozystack_postgres.db
			to   = cozystack_application.db
		}`).Apply().OK()
	w.WantStored("Postgres", "db", stored)
	if w.Plan().Empty(); strings.Contains(w.ReadFile("terraform.tfstate"), "canary") {
		t.Error("the password is in an attribute that is not sensitive")
	}
}
