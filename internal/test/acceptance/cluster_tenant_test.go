package acceptance_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/statecheck"
)

func TestAccTenant(t *testing.T) {
	t.Parallel()
	c := newTestCluster(t)
	ownNamespace := knownvalue.StringExact(c.namespaceOf(c.name + "a"))
	const sources = `
		data "cozystack_tenant" "a" {
			name       = cozystack_tenant.a.name
			depends_on = [cozystack_tenant.a]
		}`

	c.run(resource.TestStep{
		Config: sources + `
			resource "cozystack_tenant" "a" {
				name            = "NAMEa"
				resource_quotas = { cpu = 1, "services.loadbalancers" = 1 }
				WAIT
			}
			resource "cozystack_tenant" "b" {
				name    = "NAMEb"
				gateway = false
				WAIT
			}
			resource "cozystack_tenant" "c" {
				name    = "NAMEc"
				gateway = true
				WAIT
			}`,
		ConfigStateChecks: []statecheck.StateCheck{
			c.stores("tenant-NAMEa", `{"resourceQuotas": {"cpu": "1", "services.loadbalancers": "1"}}`),
			c.stores("tenant-NAMEb", `{"gateway": false}`),
			c.stores("tenant-NAMEc", `{"gateway": true}`),
			stateHas("cozystack_tenant.a", "id", knownvalue.StringExact(c.namespace+"/"+c.name+"a")),
			stateHas("cozystack_tenant.a", "ready", knownvalue.Bool(true)),
			stateHas("cozystack_tenant.a", "status_namespace", ownNamespace),
			stateHas("cozystack_tenant.a", "gateway", knownvalue.Null()),
			stateHas("cozystack_tenant.a", "etcd", knownvalue.Null()),
			stateHas("data.cozystack_tenant.a", "status_namespace", ownNamespace),
			stateHas("data.cozystack_tenant.a", "gateway", knownvalue.Null()),
			stateHas("data.cozystack_tenant.a", "etcd", knownvalue.Bool(false)),
		},
	}, resource.TestStep{
		// Each tenant moves on to another of the three states.
		Config: sources + `
			resource "cozystack_tenant" "a" {
				name            = "NAMEa"
				gateway         = false
				resource_quotas = { cpu = 2 }
				WAIT
			}
			resource "cozystack_tenant" "b" {
				name = "NAMEb"
				WAIT
			}
			resource "cozystack_tenant" "c" {
				name    = "NAMEc"
				gateway = false
				WAIT
			}`,
		ConfigPlanChecks: planHas("cozystack_tenant.b", plancheck.ResourceActionUpdate),
		ConfigStateChecks: []statecheck.StateCheck{
			c.stores("tenant-NAMEa", `{"gateway": false, "resourceQuotas": {"cpu": "2"}}`),
			c.stores("tenant-NAMEb", `{}`),
			c.stores("tenant-NAMEc", `{"gateway": false}`),
			stateHas("cozystack_tenant.b", "gateway", knownvalue.Null()),
			stateHas("data.cozystack_tenant.a", "gateway", knownvalue.Bool(false)),
			stateHas("data.cozystack_tenant.a", "resource_quotas.cpu", knownvalue.StringExact("2")),
		},
	}, importStep("cozystack_tenant.a"))
}
