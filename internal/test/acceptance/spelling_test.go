package acceptance_test

import (
	"fmt"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestDecomposedTextBlocksNoUpdate(t *testing.T) {
	t.Parallel()
	const config = `resource "cozystack_postgres" "db" {
		name       = "db"
		replicas   = %d
		postgresql = { parameters = { cluster_name = "caf\u00e9" } }
	}`
	w := harness.New(t)
	w.Converge(fmt.Sprintf(config, 3))
	w.Store("Postgres", "db", `{"replicas": 3, "postgresql": {"parameters": {"cluster_name": "cafe\u0301"}}}`)
	w.Plan().Empty()
	w.Converge(fmt.Sprintf(config, 4))
}

func TestANumberWithAnExponentBlocksNoUpdate(t *testing.T) {
	t.Parallel()
	const config = `resource "cozystack_postgres" "db" {
		name           = "db"
		wait_for_ready = false
		replicas       = %d
		postgresql     = { parameters = { cpu_operator_cost = "0.0000001" } }
	}`
	w := harness.New(t)
	w.Converge(fmt.Sprintf(config, 3))
	w.Store("Postgres", "db", `{"replicas": 3, "postgresql": {"parameters": {"cpu_operator_cost": 1e-7}}}`)
	w.Converge(fmt.Sprintf(config, 4))
}
