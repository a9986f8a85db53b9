package acceptance_test

import (
	"fmt"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestAPoolIsHeldAgainstThePlannedVersionOfItsCluster(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const config = `
		resource "cozystack_kubernetes" "k" {
			name    = "k"
			version = %q
		}
		resource "cozystack_kubernetes_nodes" "pool" {
			name    = "k-pool"
			cluster = cozystack_kubernetes.k.name
			version = %s
		}`
	const same, ahead, skips = "cozystack_kubernetes.k.version", "ahead of the cluster", "one minor version at a time"
	w.Configure(fmt.Sprintf(config, "v1.33", `"v1.34"`)).Plan().OK().Warns(ahead, "v1.33")
	w.Configure(fmt.Sprintf(config, "v1.33", same)).Apply().OK().Quiet()
	if step := w.Configure(fmt.Sprintf(config, "v1.34", same)).Plan().OK(); step.Has("warning", ahead) || step.Has("warning", skips) {
		t.Errorf("one step for both is in order:\n%s", step)
	}
	w.Configure(fmt.Sprintf(config, "v1.35", same)).Plan().Fails(skips, "v1.34")
}

func TestABucketIsWarnedOfWhereNoTenantHasAnObjectStore(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const tenant = `resource "cozystack_tenant" "team" {
		name      = "team"
		seaweedfs = %t
	}
	`
	const bucket = `resource "cozystack_bucket" "b" {
		name      = "b"
		namespace = %s
	}`
	const own = "cozystack_tenant.team.status_namespace"
	w.Configure(fmt.Sprintf(tenant, false)).Apply().OK()
	w.Configure(fmt.Sprintf(tenant+bucket, false, own)).Plan().OK().Warns("cozystack_bucket.b", "no object store")
	w.Configure(fmt.Sprintf(tenant+bucket, true, own)).Plan().OK().Quiet()

	// Of a tenant that cannot be read, nothing is known.
	w.Sandbox.AddNamespace("tenant-stranger")
	w.Configure(fmt.Sprintf(tenant+bucket, false, `"tenant-stranger"`)).Plan().OK().Quiet()
	w.Store("Tenant", "stranger", `{}`)
	w.Plan().OK().Warns("no object store")
}
