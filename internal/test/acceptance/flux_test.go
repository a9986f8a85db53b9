package acceptance_test

import (
	"testing"
	"time"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// fluxCase is a workspace whose user may, or may not, read HelmReleases.
type fluxCase struct {
	*harness.Workspace
	t    *testing.T
	user string
}

// asAdminAndTenant runs a test with both sorts of rights. No action there reaches its limit by itself.
func asAdminAndTenant(t *testing.T, test func(*testing.T, fluxCase)) {
	t.Parallel()
	for _, user := range []string{sandbox.Admin, sandbox.TenantSA} {
		t.Run(user, func(t *testing.T) {
			t.Parallel()
			w := newAudited(t, sandbox.Options{Delays: unlimitedDelays()})
			w.UseKubeconfig(w.Sandbox.Kubeconfig(user))
			test(t, fluxCase{w, t, user})
		})
	}
}

func unlimitedDelays() sandbox.Delays {
	delays := sandbox.EvenDelays(10 * time.Millisecond)
	delays.Limit = time.Hour
	return delays
}

func (c fluxCase) wantInstalled(kind, namespace, name, valuesJSON string) {
	c.t.Helper()
	values, deployed := c.Sandbox.Installed(kind, namespace, name)
	if !deployed {
		c.t.Fatalf("%s %s is not deployed", kind, name)
	}
	harness.WantJSON(c.t, "installed values of "+kind+" "+name, values, valuesJSON)
}

func (c fluxCase) wantUninstalled(kind, name string) {
	c.t.Helper()
	if c.Sandbox.Running(kind, sandbox.RootNamespace, name) {
		c.t.Errorf("%s %s still runs", kind, name)
	}
}

func (c fluxCase) wantKept(address string) {
	c.t.Helper()
	if instance, ok := c.State()[address]; !ok || instance.Tainted {
		c.t.Fatalf("%s: in state %t, tainted %t", address, ok, instance.Tainted)
	}
}
