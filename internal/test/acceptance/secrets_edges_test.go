package acceptance_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestARemovedExtraSpecValueIsNotPrinted(t *testing.T) {
	t.Parallel()
	const canary = "canary-0123456789"
	w := harness.New(t)
	w.Converge(`resource "cozystack_postgres" "db" {
		name       = "db"
		extra_spec = sensitive(jsonencode({ backup = { endpointURL = "https://user:` + canary + `@s3.example.org" } }))
	}`)
	plan := w.Configure(`resource "cozystack_postgres" "db" { name = "db" }`).Plan().OK()
	if strings.Contains(plan.Output, canary) {
		t.Errorf("the plan prints a value that was marked sensitive:\n%s", plan)
	}
}

func TestAWriteOnlySecretIsNotSentWithoutANewVersion(t *testing.T) {
	t.Parallel()
	const config = `resource "cozystack_postgres" "db" {
		name     = "db"
		replicas = %[1]d
		backup   = { s3_secret_key_wo = "secret-number-%[1]d", s3_secret_key_wo_version = "1" }
	}`
	w := harness.New(t)
	w.Converge(fmt.Sprintf(config, 3))
	w.Store("Postgres", "db", `{"replicas": 3}`)
	w.Converge(fmt.Sprintf(config, 4))
	w.WantStored("Postgres", "db", `{"replicas": 4, "backup": {}}`)
}
