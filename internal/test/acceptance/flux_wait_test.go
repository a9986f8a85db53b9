package acceptance_test

import (
	"fmt"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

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
			wait_timeout = "5m"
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

func TestAFailedUpdateFailsAgainUntilItIsInstalled(t *testing.T) {
	asAdminAndTenant(t, func(_ *testing.T, c fluxCase) {
		const config = `resource "cozystack_redis" "r" {
			name         = "r"
			replicas     = %d
			wait_timeout = "5m"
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
