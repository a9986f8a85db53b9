package acceptance_test

import (
	"fmt"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
)

func TestOneUsersMissingSecretLeavesTheOthersTheirKeys(t *testing.T) {
	asAdminAndTenant(t, func(t *testing.T, c fluxCase) {
		const address, missing = "cozystack_bucket.b", "bucket-b-late-credentials"
		c.Store("SeaweedFS", "seaweedfs", `{}`)
		c.Sandbox.WithholdSecret(sandbox.RootNamespace, missing, true)
		const config = `resource "cozystack_bucket" "b" {
			name           = "b"
			users          = { %s }
			wait_for_ready = %t
		}
		output "key" {
			value     = cozystack_bucket.b.credentials["prompt"].secret_key
			sensitive = true
		}`
		c.Configure(fmt.Sprintf(config, "prompt = {}", true)).Apply().OK()
		// Only a time limit would end a wait for the Secret, so this apply reads once, when Flux is done.
		c.Sandbox.SetDelays(sandbox.EvenDelays(sandbox.AtOnce))
		result := c.Configure(fmt.Sprintf(config, "prompt = {}, late = {}", false)).Apply().OK()
		wantSecretInState(t, c.Workspace, address, "credentials.prompt.secret_key", "bucket-b-prompt-credentials", "secretKey")

		if c.user == sandbox.Admin {
			result.Quiet()
			c.Sandbox.WithholdSecret(sandbox.RootNamespace, missing, false)
			wantSecretInState(t, c.Workspace, address, "credentials.late.secret_key", missing, "secretKey")
		} else {
			result.Warns(address, missing, kindNamed(t, "Bucket").Outputs[0].Cure)
			if late := c.Attribute(address, "credentials").(spec.Object)["late"]; late != nil {
				t.Errorf("the user without a Secret has %v", late)
			}
		}
		c.Destroy().OK()
	})
}
