package acceptance_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

func TestATenantGetsAddressesAndPublicNames(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	w.Store("SeaweedFS", "seaweedfs", `{}`)
	w.UseKubeconfig(w.Sandbox.Kubeconfig(sandbox.TenantAdmin))
	const machine, bucket = "cozystack_vminstance.web", "cozystack_bucket.assets"
	const config = `
		resource "cozystack_vminstance" "web" {
			name         = "web"
			run_strategy = %q
			networks     = [{ name = "subnet-0123abcd" }]
		}
		resource "cozystack_bucket" "assets" {
			name  = "assets"
			users = { %s }
		}
		resource "terraform_data" "uses_the_name" {
			triggers_replace = [cozystack_bucket.assets.bucket_name, cozystack_bucket.assets.endpoint]
		}
		# The CLI refuses an output that holds a sensitive value and does not say so.
		output "bucket" {
			value = "${cozystack_bucket.assets.endpoint}/${cozystack_bucket.assets.bucket_name}"
		}`
	w.Configure(fmt.Sprintf(config, "Always", "site = {}")).Apply().OK().Quiet()
	w.WantState(machine, "power_state", `"Running"`)
	for address, starts := range map[string]map[string]string{
		machine: {"ip_address": "10.244.", "network_addresses.subnet-0123abcd": "172.16."},
		bucket:  {"url": "https://bucket-assets.", "endpoint": "https://s3.", "bucket_name": "bucket-"},
	} {
		for output, start := range starts {
			if got, _ := w.Attribute(address, output).(string); !strings.HasPrefix(got, start) {
				t.Errorf("%s.%s is %q, want it to start with %q", address, output, got, start)
			}
		}
	}

	w.Converge(fmt.Sprintf(config, "Halted", "site = {}, backup = {}")).Plans(machine, "update", bucket, "update").Quiet()
	w.WantState(machine, "power_state", `"Stopped"`)
	w.WantState(machine, "ip_address", `null`)
}

func TestThePlanWarnsOfAnApplicationThatCannotFitInTheQuota(t *testing.T) {
	t.Parallel()
	w := harness.New(t)
	const tenant = `resource "cozystack_tenant" "team" {
		name            = "team"
		resource_quotas = { cpu = "8", memory = "8Gi" }
	}
	`
	const vpn = `resource "cozystack_vpn" "office" {
		name             = "office"
		namespace        = cozystack_tenant.team.status_namespace
		replicas         = %d
		resources_preset = "s1.small"
	}`
	w.Configure(tenant).Apply().OK().Quiet()
	w.Sandbox.SetQuotaUse("tenant-team", map[string]string{"limits.memory": "4Gi"})
	w.Configure(fmt.Sprintf(tenant+vpn, 3)).Plan().OK().Warns("does not fit", "needs 6Gi more of limits.memory", "4Gi of 8Gi")
	w.Configure(fmt.Sprintf(tenant+vpn, 2)).Apply().OK().Quiet()

	w.Sandbox.SetQuotaUse("tenant-team", map[string]string{"limits.memory": "8Gi"})
	w.Sandbox.ClearRequests()
	w.Plan().Empty().Quiet()
	for _, r := range w.Sandbox.Requests() {
		if strings.Contains(r.Path, "resourcequotas") {
			t.Errorf("a plan with no change read %s", r.Path)
		}
	}
	w.Configure(fmt.Sprintf(tenant+vpn, 3)).Plan().OK().Warns("needs 2Gi more of limits.memory")
	if stored, _ := w.Sandbox.Stored("VPN", "tenant-team", "office"); spec.Encode(stored["replicas"]) != "2" {
		t.Errorf("the cluster holds %s, want 2 replicas", spec.Encode(stored))
	}
}

func TestATenantWithNoTokenGetsItsOtherOutputs(t *testing.T) {
	t.Parallel()
	w := harness.New(t, sandbox.Options{Release: "v1.6.6"})
	w.Configure(`resource "cozystack_info" "own" { name = "info" }`).Apply().OK().Quiet()
	w.WantState("cozystack_info.own", "credentials", `null`)
	if w.Attribute("cozystack_info.own", "kubeconfig") == nil {
		t.Error("the kubeconfig is null")
	}
}

func TestResourcesReplaceTheInstanceTypeOnlyFromV17(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	w.Configure(`resource "cozystack_vminstance" "web" {
		name      = "web"
		resources = { cpu = "2", sockets = "1", memory = "4Gi" }
	}`).Plan().Fails(`instance_type = ""`)

	upgradePlatform(t, w, "v1.7")
	w.Apply().OK().Quiet()
	w.WantStored("VMInstance", "web", `{"resources": {"cpu": "2", "sockets": "1", "memory": "4Gi"}}`)
}
