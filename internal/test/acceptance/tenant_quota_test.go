package acceptance_test

import (
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestATenantsQuotaIsItsTightestLimitsAndItsUse(t *testing.T) {
	t.Parallel()
	w := harness.New(t, sandbox.Options{Delays: sandbox.EvenDelays(sandbox.AtOnce)})
	w.Store("Tenant", "shop", `{"resourceQuotas": {"cpu": 4, "storage": "1Gi", "pods": 10}}`)
	w.Sandbox.SetQuotaUse("tenant-shop", map[string]string{"limits.cpu": "1500m", "requests.storage": "2Gi", "pods": "3"})
	for name, content := range map[string]string{
		"tenant-quota-allocated": `{"spec": {"hard": {"limits.cpu": "2", "pods": "20"}}, "status": {"used": {"limits.cpu": "1500m", "pods": "3"}}}`,
		"some-pods-only":         `{"spec": {"hard": {"pods": "0"}, "scopes": ["BestEffort"]}}`,
	} {
		quota := harness.Decode(t, content).(spec.Object)
		quota["apiVersion"], quota["kind"], quota["metadata"] = "v1", "ResourceQuota", spec.Object{"name": name, "namespace": "tenant-shop"}
		w.Sandbox.PutObject(quota)
	}
	w.Configure(`data "cozystack_tenant_quota" "typo" { namespace = "tenant-shpo" }`).Plan().Fails(`no tenant has the namespace "tenant-shpo"`)

	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantView))
	w.Configure(`
		data "cozystack_tenant_quota" "shop" { namespace = "tenant-shop" }
		data "cozystack_tenant_quota" "unlimited" {}`).Apply().OK().Quiet()
	const shop = "data.cozystack_tenant_quota.shop"
	w.WantState(shop, "hard", `{"limits.cpu": 2, "requests.cpu": 0.4, "requests.storage": 1073741824, "pods": 10}`)
	w.WantState(shop, "used", `{"limits.cpu": 1.5, "requests.cpu": 0, "requests.storage": 2147483648, "pods": 3}`)
	w.WantState(shop, "remaining", `{"limits.cpu": 0.5, "requests.cpu": 0.4, "requests.storage": -1073741824, "pods": 7}`)
	w.WantState("data.cozystack_tenant_quota.unlimited", "hard", `{}`)
}
