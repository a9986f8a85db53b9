package acceptance_test

import (
	"os"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/statecheck"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestACheckThatMayNotReadDoesNotPass(t *testing.T) {
	t.Parallel()
	server := harness.StartSandbox(t)
	checks := map[string]func(*testCluster) error{
		"stored values": func(c *testCluster) error {
			var response statecheck.CheckStateResponse
			c.stores("redis-absent", `{}`).CheckState(t.Context(), statecheck.CheckStateRequest{}, &response)
			return response.Error
		},
		"leftovers": func(c *testCluster) error { return c.nothingLeft(sandbox.RootNamespace, "absent") },
	}
	for name, check := range checks {
		var asTenant *testing.T
		t.Run(name, func(t *testing.T) {
			asTenant = t
			c := newTestCluster(t)
			c.kubeconfig, c.namespace = t.TempDir()+"/kubeconfig", sandbox.RootNamespace
			if err := os.WriteFile(c.kubeconfig, server.Kubeconfig(sandbox.TenantAdmin), 0o600); err != nil {
				t.Fatal(err)
			}
			c.connect()
			if err := check(c); err != nil {
				t.Error(err)
			}
		})
		if asTenant != nil && !asTenant.Skipped() {
			t.Errorf("the check of %s passed without the right to read", name)
		}
	}
}
