package acceptance_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
)

func TestAWaitOutlastsTheUpgradeThatATenantSetOff(t *testing.T) {
	asAdminAndTenant(t, func(t *testing.T, c fluxCase) {
		const config = `resource "cozystack_tenant" "team" {
			name = "team"
			etcd = %t
		}
		resource "cozystack_postgres" "db" {
			name      = "db"
			namespace = cozystack_tenant.team.status_namespace
			users     = { app = { password = %q } }
		}`
		c.Configure(fmt.Sprintf(config, false, "the-old-password")).Apply().OK()

		// The result of the tenant's upgrade stands for a while before ours starts.
		delays := unlimitedDelays()
		delays.Notice = 400 * time.Millisecond
		c.Sandbox.SetDelays(delays)
		c.Provider.QuietPeriod = time.Second
		c.Sandbox.HoldActions("Postgres", "tenant-team", "db", true)
		command := startUntil(t, c.Configure(fmt.Sprintf(config, true, "the-new-password")), http.MethodPut, "/postgreses/db")
		c.Sandbox.HoldActions("Postgres", "tenant-team", "db", false)
		command.Wait().OK()
		c.WantState("cozystack_postgres.db", "credentials", `{"app": "the-new-password"}`)
		c.wantInstalled("Postgres", "tenant-team", "db", `{"users": {"app": {"password": "the-new-password"}}}`)
	})
}

func TestAnUpdateThatPinsADefaultWaits(t *testing.T) {
	asAdminAndTenant(t, func(_ *testing.T, c fluxCase) {
		const config = "resource \"cozystack_redis\" \"r\" {\nname = \"r\"\n%s\n}"
		c.Configure(fmt.Sprintf(config, "")).Apply().OK()
		c.Sandbox.OnAction(func(sandbox.Action) sandbox.Outcome { return sandbox.Outcome{Lasts: time.Second} })
		c.Configure(fmt.Sprintf(config, "replicas = 2")).Apply().OK()
		c.wantInstalled("Redis", sandbox.RootNamespace, "r", `{"replicas": 2}`)
		c.Configure(fmt.Sprintf(config, "")).Apply().OK()
		c.wantInstalled("Redis", sandbox.RootNamespace, "r", `{}`)
	})
}

func TestAFailureThatWillRepeatEndsAWaitEarly(t *testing.T) {
	asAdminAndTenant(t, func(t *testing.T, c fluxCase) {
		outcomes := map[string]sandbox.Outcome{
			"fail":    {Refusal: templateFailure},
			"crash3":  {Refusal: `template: disk/templates/dv.yaml:9:14: executing "disk/templates/dv.yaml" at <.Values.a.b>: nil pointer evaluating interface {}.b`},
			"crash4":  {Refusal: "disk/templates/dv.yaml:9:14\n  executing \"disk/templates/dv.yaml\" at <.Values.a.b>:\n    nil pointer evaluating interface {}.b"},
			"invalid": {Failure: `DataVolume.cdi.kubevirt.io "invalid" is invalid: spec.storage: Required value`},
		}
		c.Sandbox.OnAction(func(action sandbox.Action) sandbox.Outcome { return outcomes[action.Name] })
		result := c.Configure(`resource "cozystack_vmdisk" "d" {
			for_each     = toset(["fail", "crash3", "crash4", "invalid"])
			name         = each.key
			wait_timeout = "30s"
		}`).Apply()
		for name, outcome := range outcomes {
			result.Fails("tenant-root/"+name, outcome.Refusal+outcome.Failure)
		}
		if result.Has("error", "timed out") {
			t.Errorf("a wait ran to its limit:\n%s", result)
		}
		c.Sandbox.OnAction(func(action sandbox.Action) sandbox.Outcome {
			if action.Verb == sandbox.Uninstall {
				return sandbox.Outcome{}
			}
			return outcomes[action.Name]
		})
		c.Destroy().OK()
		c.wantUninstalled("VMDisk", "invalid")
	})
}

func TestNoBadReplyEndsAWait(t *testing.T) {
	asAdminAndTenant(t, func(t *testing.T, c fluxCase) {
		replies := map[string]faults.Fault{
			"forbidden":    faults.Forbidden(),
			"broken":       faults.InternalError("the server is starting"),
			"unauthorized": faults.Reply(http.StatusUnauthorized, "Unauthorized"),
			"unserved":     faults.Reply(http.StatusNotFound, "404 page not found"),
			"garbled":      faults.Reply(http.StatusOK, "<html>"),
		}
		c.Sandbox.OnAction(func(sandbox.Action) sandbox.Outcome { return sandbox.Outcome{Lasts: time.Second} })
		proxy, fired := c.behindProxy(), map[string]func() int{}
		var config strings.Builder
		for name, fault := range replies {
			fmt.Fprintf(&config, "resource \"cozystack_vmdisk\" %[1]q { name = %[1]q }\n", name)
			fired[name] = proxy.Inject(faults.Rule{Times: 4, Fault: fault, Match: func(r *http.Request) bool {
				_, created := c.Sandbox.Stored("VMDisk", sandbox.RootNamespace, name)
				return created && r.Method == http.MethodGet && strings.HasSuffix(r.URL.Path, name) && strings.HasPrefix(r.URL.Path, "/apis/")
			}})
		}
		c.Configure(config.String()).Apply().OK()
		for name, count := range fired {
			c.wantKept("cozystack_vmdisk." + name)
			c.wantInstalled("VMDisk", sandbox.RootNamespace, name, `{}`)
			if count() == 0 {
				t.Errorf("no read was %s", name)
			}
		}
	})
}

func TestAFailedUpdateFailsAgainUntilItIsInstalled(t *testing.T) {
	asAdminAndTenant(t, func(_ *testing.T, c fluxCase) {
		const config = `resource "cozystack_redis" "r" {
			name         = "r"
			replicas     = %d
			wait_timeout = "30s"
		}`
		c.Configure(fmt.Sprintf(config, 1)).Apply().OK()
		refuse := func(replicas string) {
			c.Sandbox.OnAction(func(action sandbox.Action) sandbox.Outcome {
				if spec.Encode(action.Values["replicas"]) == replicas {
					return sandbox.Outcome{Refusal: templateFailure}
				}
				return sandbox.Outcome{}
			})
		}
		refuse("3")
		c.Configure(fmt.Sprintf(config, 3)).Apply().Fails(templateFailure)
		c.Apply().Fails(templateFailure)
		c.wantKept("cozystack_redis.r")

		// Flux runs nothing for the values that are deployed, so no new revision comes.
		c.Configure(fmt.Sprintf(config, 1)).Apply().OK()
		c.wantInstalled("Redis", sandbox.RootNamespace, "r", `{"replicas": 1}`)

		c.Configure(fmt.Sprintf(config, 3)).Apply().Fails(templateFailure)
		refuse("none")
		c.Sandbox.FailRelease("Redis", sandbox.RootNamespace, "r", "")
		c.Apply().OK()
		c.wantInstalled("Redis", sandbox.RootNamespace, "r", `{"replicas": 3}`)
		c.Plan().Empty()
	})
}
