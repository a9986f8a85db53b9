package acceptance_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestDiagnosticsAndDataSourcesRepeatNoSecret(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const config = `
		variable "hidden" {
			sensitive = true
			default   = "canary-variable.example.org"
		}
		resource "cozystack_nats" "bus" {
			name       = "bus"
			extra_spec = jsonencode({ config = { merge = { debug = true } } })
		}
		resource "cozystack_harbor" "registry" {
			name           = "registry"
			storage_class  = "replicated"
			host           = %s
			wait_for_ready = false
		}
		data "cozystack_postgres" "theirs" { name = "theirs" }
		output "annotations" { value = data.cozystack_postgres.theirs.metadata.annotations }`
	w.Store("Postgres", "theirs", `{"users": {"app": {"password": "canary-password"}}}`)
	w.Sandbox.SetMetadata("Postgres", sandbox.RootNamespace, "theirs", nil, map[string]string{
		"kubectl.kubernetes.io/last-applied-configuration": `{"spec":{"users":{"app":{"password":"canary-older"}}}}`,
		"note": "log in with canary-password", "team": "shop",
	})
	w.Configure(fmt.Sprintf(config, "null")).Apply().OK()
	w.WantState("data.cozystack_postgres.theirs", "metadata.annotations", `{"team": "shop"}`)

	storeOutside(t, w, "NATS", "bus", "config.merge.authorization", `{"token": "canary-token"}`)
	storeOutside(t, w, "Harbor", "registry", "host", `"theirs.example.org"`)
	screen := w.Configure(fmt.Sprintf(config, "var.hidden")).Run("plan", "-no-color").OK().Output
	if strings.Contains(screen, "canary") || !strings.Contains(screen, "theirs.example.org") || !strings.Contains(screen, "config.merge of NATS") {
		t.Errorf("the plan shows a secret, or hides a loss:\n%s", screen)
	}
}

func TestASecretWhoseWriteSeemedToFailNeverReachesState(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t) // v1.7 ignores a configured password.
	proxy := routeThroughFaults(t, w)
	const config = `resource "cozystack_postgres" "db" {
		name  = "db"
		users = { app = { %s } }
	}`
	w.Configure(fmt.Sprintf(config, `password = "plain-password"`)).Apply().OK()
	proxy.Inject(faults.Rule{Match: writeAbout(http.MethodPut, "db"), Fault: faults.AfterForwarding(faults.InternalError("broken"))})
	w.Configure(fmt.Sprintf(config, `password_wo = "canary-password", password_wo_version = 1`)).Apply().Fails("broken")
	w.WantStored("Postgres", "db", `{"users": {"app": {"password": "canary-password"}}}`)
	for _, args := range [][]string{{"-refresh-only"}, nil} {
		if w.Apply(args...).OK(); strings.Contains(w.ReadFile("terraform.tfstate"), "canary") {
			t.Errorf("after apply %v, state holds the secret", args)
		}
	}
}
