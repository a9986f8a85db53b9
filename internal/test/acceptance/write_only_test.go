package acceptance_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestAWriteOnlySecretIsSentOnlyWithANewVersion(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t) // v1.7 ignores a configured password.
	const db, dns = "cozystack_postgres.db", "cozystack_externaldns.dns"
	// apply offers a secret, and sets it the same way in a map entry, a fixed block and a JSON attribute.
	apply := func(secret, form string, other int) *harness.Result {
		lines := func(name, value string) string {
			return strings.NewReplacer("NAME", name, "VALUE", value).Replace(form)
		}
		source := "var.secret"
		if !strings.Contains(form, "_wo") {
			source = fmt.Sprintf("%q", secret)
		}
		w.Env = []string{"TF_VAR_secret=" + secret}
		return w.Configure(ephemeralSecret + fmt.Sprintf(`
		resource "cozystack_postgres" "db" {
			name     = "db"
			replicas = %[1]d
			users    = { app = {
				%[2]s
			} }
			backup = {
				%[3]s
			}
		}
		resource "cozystack_externaldns" "dns" {
			name           = "dns"
			dns_provider   = "cloudflare"
			domain_filters = ["%[1]d.example.org"]
			%[4]s
		}`, other, lines("password", source), lines("s3_secret_key", source), lines("cloudflare", "jsonencode({ apiToken = "+source+" })"))).Apply().BesideDeprecations().BesideAccountWarnings()
	}
	want := func(secret string, other int) {
		t.Helper()
		w.WantStored("Postgres", "db", fmt.Sprintf(`{"replicas": %d, "users": {"app": {"password": %[2]q}}, "backup": {"s3SecretKey": %[2]q}}`, other, secret))
		w.WantStored("ExternalDNS", "dns", fmt.Sprintf(`{"provider": "cloudflare", "domainFilters": ["%d.example.org"], "cloudflare": {"apiToken": %q}}`, other, secret))
		w.WantState(db, "unmanaged_fields", `[]`)
		w.WantState(dns, "unmanaged_fields", `[]`)
		if state := w.ReadFile("terraform.tfstate"); strings.Contains(state, "hidden-") {
			t.Errorf("state holds a write-only secret:\n%s", state)
		}
	}
	twin := func(version int) string { return fmt.Sprintf("NAME_wo = VALUE\nNAME_wo_version = %d", version) }
	const plain, neither = "NAME = VALUE", ""

	apply("hidden-one", twin(1), 3).Plans(db, "create", dns, "create").Quiet()
	want("hidden-one", 3)
	apply("hidden-unsent", twin(1), 3).Empty().Quiet()
	apply("hidden-unsent", twin(1), 4).Plans(db, "update", dns, "update").Quiet()
	want("hidden-one", 4)

	apply("hidden-two", twin(2), 4).Plans(db, "update", dns, "update").Quiet()
	want("hidden-two", 4)

	apply("hidden-unsent", neither, 4).OK().Quiet()
	want("hidden-two", 4)
	apply("hidden-unsent", neither, 5).Plans(db, "update", dns, "update").Quiet()
	want("hidden-two", 5)

	// Someone may have replaced the secret while nothing configured it.
	apply("hidden-three", twin(2), 5).Plans(db, "update", dns, "update").Warns("users.app.password", "once sent write-only")
	want("hidden-three", 5)

	apply("plain-four", plain, 5).Plans(db, "update", dns, "update").Quiet()
	want("plain-four", 5)
	w.WantState(db, "credentials", `{"app": "plain-four"}`)

	apply("hidden-five", twin(1), 5).Plans(db, "update", dns, "update").Quiet()
	want("hidden-five", 5)
	if state := w.ReadFile("terraform.tfstate"); strings.Contains(state, "plain-four") {
		t.Errorf("state still holds the plain secret:\n%s", state)
	}
	w.Plan().Empty().BesideDeprecations().BesideAccountWarnings().Quiet()
}

func TestAWriteOnlySecretStaysHiddenUntilItsSuccessorIsInstalled(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t) // v1.7 ignores a configured password.
	const config = `resource "cozystack_postgres" "db" {
		name  = "db"
		users = { app = { %s } }
	}`
	w.Configure(fmt.Sprintf(config, `password_wo = "hidden-one", password_wo_version = 1`)).Apply().OK()

	// While the upgrade fails, the chart's Secret holds the password that still works.
	w.Sandbox.FailRelease("Postgres", sandbox.RootNamespace, "db", "execution error at (db.yaml:1:1): no")
	w.Configure(fmt.Sprintf(config, `password = "plain-two"`)).Apply().Fails("not ready")
	w.Apply("-refresh-only").OK()
	if state := w.ReadFile("terraform.tfstate"); strings.Contains(state, "hidden-one") {
		t.Errorf("state holds the write-only secret: %v", w.Attribute("cozystack_postgres.db", "credentials"))
	}
}

func TestRemovingTheOwnerOfAWriteOnlySecret(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t) // v1.7 ignores a configured password.
	w.Configure(`resource "cozystack_postgres" "db" {
		name   = "db"
		backup = { s3_secret_key_wo = "kept-key", s3_secret_key_wo_version = 1 }
		users = {
			stays = { password_wo = "kept-password", password_wo_version = 1 }
			goes  = { password_wo = "dropped-password", password_wo_version = 1 }
		}
	}`).Apply().OK()
	w.Converge(`resource "cozystack_postgres" "db" {
		name  = "db"
		users = { stays = {} }
	}`)
	w.WantStored("Postgres", "db", `{"backup": {"s3SecretKey": "kept-key"}, "users": {"stays": {"password": "kept-password"}}}`)
	w.WantState("cozystack_postgres.db", "credentials", `{}`)
}

func TestWriteOnlyTwinsComeInPairsAndExcludeThePlainAttribute(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Env = []string{"TF_VAR_secret=canary-pair"}
	result := w.Configure(ephemeralSecret + `
	resource "cozystack_postgres" "halves" {
		name = "a"
		users = {
			unversioned = { password_wo = var.secret }
			valueless   = { password_wo_version = 1 }
		}
	}
	resource "cozystack_postgres" "twice" {
		name  = "b"
		users = { both = { password = "plain", password_wo = var.secret, password_wo_version = 1 } }
	}
	resource "cozystack_externaldns" "unversioned" {
		name         = "a"
		dns_provider = "aws"
		aws_wo       = jsonencode({ secretAccessKey = var.secret })
	}
	resource "cozystack_externaldns" "malformed" {
		name                  = "b"
		dns_provider          = "cloudflare"
		cloudflare_wo         = "{canary-pair"
		cloudflare_wo_version = 1
	}`).Plan()
	result.Fails("users.unversioned.password_wo_version").
		Fails("users.valueless.password_wo ").
		Fails("postgres.twice", "password_wo", "conflicts with password").
		Fails("externaldns.unversioned", "aws_wo_version").
		Fails("externaldns.malformed", "JSON")
	if strings.Contains(result.String(), "canary-pair") {
		t.Errorf("an error quotes the secret:\n%s", result)
	}
}
