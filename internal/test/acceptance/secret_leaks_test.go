package acceptance_test

import (
	"encoding/base64"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/codec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

const ephemeralSecret = `
variable "secret" {
	type      = string
	ephemeral = true
}
`

func TestAWriteOnlySecretLeavesNoTrace(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t) // v1.7 ignores a configured password.
	proxy, tr := routeThroughFaults(t, w), newTrail(t, w)
	const first, second = "canary-first-7Hq2xLp9", "canary-second-Zt4mW8cR"
	config := func(version int) string {
		return ephemeralSecret + fmt.Sprintf(`
		locals { user = { password_wo = var.secret, password_wo_version = %[1]d } }
		resource "cozystack_postgres" "db" {
			name          = "db"
			storage_class = "control-in-private-state"
			users         = { "app.rw" = local.user, generated = {} }
		}
		resource "cozystack_externaldns" "dns" {
			name                  = "dns"
			dns_provider          = "cloudflare"
			cloudflare_wo         = jsonencode({ apiToken = var.secret })
			cloudflare_wo_version = %[1]d
		}
		resource "cozystack_mariadb" "echo" {
			name  = "echo"
			users = { app = merge(local.user, { max_user_connections = 10 }) }
		}
		resource "cozystack_rabbitmq" "demo" {
			name             = "demo"
			resources_preset = "c1.small"
			users            = { app = merge(local.user, { password_wo_version = 1 }) } # Its password cannot change.
		}
		`, version) + demoBlocks("resource", []*codec.Kind{
			kindNamed(t, "ClickHouse"), kindNamed(t, "NATS"), kindNamed(t, "VPN"),
		}, func(*codec.Kind) string { return "users = { app = local.user }" })
	}
	tr.feed(first)
	_, applied := tr.planAndApply(config(1))
	applied.OK().BesideAccountWarnings().Quiet()
	w.WantStored("ExternalDNS", "dns", `{"provider": "cloudflare", "cloudflare": {"apiToken": "`+first+`"}}`)
	published, _ := w.Sandbox.Secret(sandbox.RootNamespace, "postgres-db-credentials")
	if published["app.rw"] != first {
		t.Fatalf("the chart's Secret holds %v, so no output could echo the password", published)
	}
	w.WantState("cozystack_postgres.db", "credentials", `{"generated": "`+published["generated"]+`"}`)

	// The server and Helm quote both the stored secret and the new one.
	quotes := fmt.Sprintf("cannot replace %s with %q (%s)", first, second, base64.StdEncoding.EncodeToString([]byte(second)))
	proxy.Inject(faults.Rule{Match: faults.Method("PUT", "postgreses"), Times: faults.Always, Fault: faults.InternalError(quotes)})
	proxy.Inject(faults.Rule{Match: faults.Method("PUT", "externaldns"), Times: faults.Always, Fault: faults.InternalError(quotes)})
	w.Sandbox.FailRelease("NATS", sandbox.RootNamespace, "demo", "execution error at (nats/templates/nats.yaml:3:4): "+quotes)
	tr.feed(second)
	tr.keep(w.Configure(config(2)).Apply()).
		Fails("cozystack_postgres.db", "cannot replace").Fails("cozystack_externaldns.dns", "cannot replace").Fails("cozystack_nats.demo", "cannot replace")

	proxy.Reset()
	w.Sandbox.FailRelease("NATS", sandbox.RootNamespace, "demo", "")
	_, applied = tr.planAndApply(config(2))
	applied.OK()
	w.WantStored("VPN", "demo", `{"users": {"app": {"password": "`+second+`"}}}`)
	w.WantStored("ExternalDNS", "dns", `{"provider": "cloudflare", "cloudflare": {"apiToken": "`+second+`"}}`)

	tr.wantNowhere(first, second)
	tr.wantIn(published["generated"], "terraform.tfstate", "terraform.tfstate.backup", "saved plan")
	tr.wantIn("control-in-private-state", "private state")
	tr.wantIn("Waiting for NATS tenant-root/demo", "trace.log")
	tr.wantIn("cannot replace", "output", "trace.log")
}

func TestAPlainPasswordIsInNoDiagnosticOrLog(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	proxy, tr := routeThroughFaults(t, w), newTrail(t, w)
	const canary = "canary-plain-Vb6nK3sD"
	password := canary + `"<\` + canary
	const config = `
	variable "secret" { type = string }
	resource "cozystack_postgres" "db" {
		name     = "db"
		users    = { "app.rw" = { password = var.secret } }
		replicas = %d
	}`
	tr.feed(password)
	tr.keep(w.Configure(fmt.Sprintf(config, 2)).Run("apply", "-auto-approve")).OK()

	quotes := fmt.Sprintf("Invalid value: %q in %s", password, spec.Encode(spec.Object{"password": password}))
	proxy.Inject(faults.Rule{Match: faults.Method("PUT"), Times: faults.Always, Fault: faults.InternalError(quotes)})
	w.Sandbox.SetWarnings("weak password " + password)
	if result := tr.keep(w.Configure(fmt.Sprintf(config, 3)).Run("apply", "-auto-approve", "-no-color")); result.ExitCode == 0 {
		t.Fatalf("the refused update succeeded:\n%s", result)
	}
	tr.wantIn("Invalid value", "output")
	tr.wantIn("weak password", "output")
	tr.wantIn(canary, "terraform.tfstate")
	maps.DeleteFunc(tr.texts, func(source string, _ []string) bool { return strings.HasPrefix(source, "terraform.tfstate") })
	tr.wantNowhere(canary)
}

func TestEphemeralResourcesGiveCredentialsThatStateNeverHolds(t *testing.T) {
	t.Parallel()
	w := harness.New(t, everyKindOptions(t))
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantSA))
	w.Store("SeaweedFS", "seaweedfs", `{}`)
	storing, kinds, tr := w.Settings, kindsWithCredentials(), newTrail(t, w)
	w.Settings += "\nstore_secret_outputs = false"

	// A write-only password is the only way out for an ephemeral value.
	sink := "resource \"cozystack_postgres\" \"sink\" {\nname = \"sink\"\nusers = {\n"
	for _, k := range kinds {
		for _, o := range k.Outputs {
			sink += fmt.Sprintf("%q = { password_wo = base64encode(jsonencode(ephemeral.%s.%s)), password_wo_version = 1 }\n",
				k.Name+"-"+o.Name, demoAddress(k), o.Name)
		}
	}
	sink += "}\n}\n"
	readers := demoBlocks("ephemeral", kinds, func(k *codec.Kind) string { return "uid = " + demoAddress(k) + ".uid" })
	_, applied := tr.planAndApply(demoResources(kinds) + readers + demoLookups(kinds) + sink)
	applied.OK().BesideAccountWarnings().Quiet()

	w.Binary, w.Env, w.Settings = false, nil, storing
	received, _ := w.Sandbox.Secret(sandbox.RootNamespace, "postgres-sink-credentials")
	w.Configure(demoResources(kinds)).Apply().Plans("cozystack_postgres.sink", "delete")
	state := w.State()
	var secrets []string
	for _, k := range kinds {
		for _, o := range k.Outputs {
			text, err := base64.StdEncoding.DecodeString(received[k.Name+"-"+o.Name])
			if err != nil {
				t.Fatal(err)
			}
			stored := state[demoAddress(k)].Attributes[o.Name]
			harness.WantJSON(t, "ephemeral "+k.Name+"."+o.Name, stored, string(text))
			if o.Sensitive {
				secrets = append(secrets, secretWords(stored)...)
			}
		}
	}
	if len(secrets) < len(kinds) {
		t.Fatalf("%d kinds gave only the secrets %v", len(kinds), secrets)
	}
	tr.wantNowhere(secrets...)

	stored := &trail{t: t, w: w, texts: map[string][]string{"before": {w.ReadFile("terraform.tfstate")}}}
	w.Settings += "\nstore_secret_outputs = false"
	w.Apply().Empty().BesideAccountWarnings().Quiet()
	for _, secret := range secrets {
		stored.wantIn(secret, "before")
	}
	stored.texts = map[string][]string{"state after the switch": {w.ReadFile("terraform.tfstate")}}
	stored.wantNowhere(secrets...)
}

// secretWords picks the passwords, tokens and a line of each key from a sensitive output.
func secretWords(output spec.Value) []string {
	public := map[string]bool{
		"username": true, "host": true, "endpoint": true, "bucket_name": true, "region": true,
		"cluster_ca_certificate": true, "client_certificate": true,
	}
	var words []string
	for path, value := range jsonLeaves(output) {
		// A kubeconfig holds the client key in base64, where the search finds it too.
		if text := value.(string); path != "" && !public[path[strings.LastIndex(path, ".")+1:]] {
			lines := strings.Split(strings.TrimSpace(text), "\n")
			words = append(words, lines[len(lines)/2])
		}
	}
	return words
}

func TestTenantSecretIsADataSourceAndAnEphemeralResource(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const canary = "canary-tenant-Jf5yT1gE"
	w.Sandbox.PutSecret(sandbox.RootNamespace, "shown", map[string]string{"token": canary}, true)
	w.Sandbox.PutSecret(sandbox.RootNamespace, "hidden", map[string]string{"token": canary}, false)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	storing, tr := w.Settings, newTrail(t, w)
	const lookup = `data "cozystack_tenant_secret" "shown" { name = "shown" }`

	w.Settings += "\nstore_secret_outputs = false"
	plan, applied := tr.planAndApply(lookup + `
	ephemeral "cozystack_tenant_secret" "shown" { name = "shown" }
	resource "cozystack_postgres" "db" {
		name  = "db"
		users = { app = { password_wo = ephemeral.cozystack_tenant_secret.shown.data.token, password_wo_version = 1 } }
	}`)
	plan.Warns("store_secret_outputs", "ephemeral")
	applied.OK()
	w.WantStored("Postgres", "db", `{"users": {"app": {"password": "`+canary+`"}}}`)
	tr.wantNowhere(canary)

	w.Binary, w.Env, w.Settings = false, nil, storing
	w.Configure(lookup).Apply().OK()
	w.WantState("data.cozystack_tenant_secret.shown", "data", `{"token": "`+canary+`"}`)

	w.Configure(`
	data "cozystack_tenant_secret" "hidden" { name = "hidden" }
	ephemeral "cozystack_tenant_secret" "absent" { name = "absent" }
	ephemeral "cozystack_redis" "absent" { name = "absent" }`).Plan().
		Fails("Secret tenant-root/hidden", "not found").Fails("Secret tenant-root/absent", "not found").Fails("Redis tenant-root/absent", "not found")
}
