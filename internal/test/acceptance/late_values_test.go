package acceptance_test

import (
	"fmt"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestValuesThatComeAtApplyAlterOnlyWhatTheyMust(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	const config = `
		resource "terraform_data" "late" { input = { version = %d, labels = { owner = "us" } } }
		resource "cozystack_postgres" "db" {
			name  = "db"
			users = { orders = {}, reports = { %s } }
			%s
		}
		resource "cozystack_vpc" "net" {
			name    = "net"
			subnets = [{ name = "a", cidr = "10.0.0.0/24" }, %s]
		}
		resource "terraform_data" "client" {
			triggers_replace = [cozystack_postgres.db.credentials["orders"], cozystack_vpc.net.subnet_ids["a"]]
		}`
	const writeOnly = `password_wo = "canary-password", password_wo_version = terraform_data.late.output.version`
	w.Configure(fmt.Sprintf(config, 1, writeOnly, "", "")).Apply().OK()
	labels, annotations, _ := w.Sandbox.Metadata("Postgres", sandbox.RootNamespace, "db")
	labels["owner"] = "them"
	w.Sandbox.SetMetadata("Postgres", sandbox.RootNamespace, "db", labels, annotations)

	w.Configure(fmt.Sprintf(config, 2, writeOnly, "metadata = { labels = terraform_data.late.output.labels }", `{ name = "b", cidr = "10.0.1.0/24" }`)).Apply().
		Plans("terraform_data.late", "update", "cozystack_postgres.db", "update", "cozystack_vpc.net", "update").
		Warns("metadata.labels.owner", "not known until apply")
	if ids := w.Attribute("cozystack_vpc.net", "subnet_ids").(spec.Object); len(ids) != 2 {
		t.Errorf("subnet_ids is %v", ids)
	}

	// The password turns out null, so the write-only one stays, and credentials gains no entry.
	w.Configure(fmt.Sprintf(config, 3, `password = terraform_data.late.output.version == 3 ? null : "plain"`, "", "")).Apply().OK()
	w.WantStored("Postgres", "db", `{"users": {"orders": {}, "reports": {"password": "canary-password"}}}`)
}

func TestANewUserWhosePasswordTheChartIgnoresGetsTheGeneratedOne(t *testing.T) {
	t.Parallel()
	w := harness.New(t, sandbox.Options{Release: "v1.7"})
	const config = `resource "cozystack_postgres" "db" {
		name  = "db"
		users = { orders = {}, %s }
	}`
	w.Configure(fmt.Sprintf(config, "")).Apply().OK()
	w.Configure(fmt.Sprintf(config, `reports = { password_wo = "canary-password", password_wo_version = 1 }`)).Apply().OK()
	secret, _ := w.Sandbox.Secret(sandbox.RootNamespace, "postgres-db-credentials")
	w.WantState("cozystack_postgres.db", "credentials", spec.Encode(map[string]string{"orders": secret["orders"], "reports": secret["reports"]}))
}
