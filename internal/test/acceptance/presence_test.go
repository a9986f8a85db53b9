package acceptance_test

import (
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestDeletingALineUnpinsItsValue(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Converge(`resource "cozystack_postgres" "db" {
		name     = "db"
		replicas = 3
		version  = "v17"
	}`).Quiet()
	w.WantStored("Postgres", "db", `{"replicas": 3, "version": "v17"}`)

	w.Converge(`resource "cozystack_postgres" "db" {
		name    = "db"
		version = "v17"
	}`).Plans("cozystack_postgres.db", "update").Warns("from 3 to 2", "replicas = 3")
	w.WantStored("Postgres", "db", `{"version": "v17"}`)
	w.WantState("cozystack_postgres.db", "replicas", `null`)
}
