package acceptance_test

import (
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/statecheck"
)

func TestAccKubernetes(t *testing.T) {
	t.Parallel()
	c := newTestCluster(t, onBaseline) // v1.7 has no node groups.
	const (
		address = "cozystack_kubernetes.test"
		source  = `
			data "cozystack_kubernetes" "test" {
				name       = cozystack_kubernetes.test.name
				depends_on = [cozystack_kubernetes.test]
			}`
		// Helm applies no defaults inside a node group, so the required ones are sent.
		filled = `"diskSize": "20Gi", "instanceType": "u1.medium", "minReplicas": 0`
	)

	c.run(resource.TestStep{
		Config: source + `
			resource "cozystack_kubernetes" "test" {
				name        = "NAME"
				node_groups = {}
				oidc        = { users = [] }
				addons      = { cert_manager = { enabled = true } }
				control_plane = {
					replicas = 1
					api_server = {
						resources     = { cpu = "500m", memory = "1Gi" }
						extra_volumes = [jsonencode({ name = "audit", configMap = { name = "audit", optional = true } })]
					}
				}
				WAIT
			}`,
		ConfigStateChecks: []statecheck.StateCheck{
			c.stores("kubernetes-NAME", `{"nodeGroups": {}, "oidc": {"users": []}, "addons": {"certManager": {"enabled": true}},
				"controlPlane": {"replicas": 1, "apiServer": {"resources": {"cpu": "500m", "memory": "1Gi"},
					"extraVolumes": [{"name": "audit", "configMap": {"name": "audit", "optional": true}}]}}}`),
			stateHas(address, "ready", knownvalue.Bool(true)),
			stateHas(address, "kubeconfig", knownvalue.StringRegexp(regexp.MustCompile(`server"?: "?https://`))),
			stateHas(address, "node_groups", knownvalue.MapSizeExact(0)),
			stateHas(address, "oidc.users", knownvalue.ListSizeExact(0)),
			stateHas(address, "oidc.mode", knownvalue.Null()),
			stateHas(address, "addons.velero", knownvalue.Null()),
			stateHas(address, "version", knownvalue.Null()),
			stateHas("data."+address, "oidc.mode", knownvalue.StringExact("None")),
			stateHas("data."+address, "addons.velero.enabled", knownvalue.Bool(false)),
			stateHas("data."+address, "control_plane.replicas", knownvalue.Int64Exact(1)),
			stateHas("data."+address, "storage_class", knownvalue.StringExact("replicated")),
		},
	}, resource.TestStep{
		Config: source + `
			resource "cozystack_kubernetes" "test" {
				name          = "NAME"
				oidc          = { users = [] }
				control_plane = { replicas = 1 }
				node_groups = {
					bare   = {}
					plain  = { max_replicas = 1, roles = [] }
					stored = { max_replicas = 2, storage_class = "replicated" }
				}
				WAIT
			}`,
		ConfigPlanChecks: planHas(address, plancheck.ResourceActionUpdate),
		ConfigStateChecks: []statecheck.StateCheck{
			c.stores("kubernetes-NAME", `{"oidc": {"users": []}, "controlPlane": {"replicas": 1}, "nodeGroups": {
				"bare":   {`+filled+`, "maxReplicas": 10},
				"plain":  {`+filled+`, "maxReplicas": 1, "roles": []},
				"stored": {`+filled+`, "maxReplicas": 2, "storageClass": "replicated"}}}`),
			stateHas(address, "addons", knownvalue.Null()),
			stateHas(address, "node_groups.plain.roles", knownvalue.ListSizeExact(0)),
			stateHas(address, "node_groups.bare.roles", knownvalue.Null()),
			stateHas(address, "node_groups.bare.disk_size", knownvalue.Null()),
			stateHas(address, "unmanaged_fields", knownvalue.ListSizeExact(0)),
			stateHas("data."+address, "node_groups.bare.disk_size", knownvalue.StringExact("20Gi")),
		},
	}, resource.TestStep{
		// A node group's own class changes in place.
		Config: `
			resource "cozystack_kubernetes" "test" {
				name        = "NAME"
				node_groups = { stored = { max_replicas = 2, storage_class = "local" } }
				WAIT
			}`,
		ConfigPlanChecks: planHas(address, plancheck.ResourceActionUpdate),
		ConfigStateChecks: []statecheck.StateCheck{
			c.stores("kubernetes-NAME", `{"nodeGroups": {"stored": {`+filled+`, "maxReplicas": 2, "storageClass": "local"}}}`),
		},
	}, importStep(address), resource.TestStep{
		// The first cluster's kubeconfig outlives it, so a wait for the second's would run to its limit.
		Config: `
			resource "cozystack_kubernetes" "test" {
				name           = "NAME"
				storage_class  = "local"
				wait_for_ready = false
				WAIT
			}`,
		ConfigPlanChecks:  planHas(address, plancheck.ResourceActionDestroyBeforeCreate),
		ConfigStateChecks: []statecheck.StateCheck{c.stores("kubernetes-NAME", `{"storageClass": "local"}`)},
	}, resource.TestStep{
		// The step fails unless the import is all that the plan does to the cluster.
		Config:       `resource "cozystack_kubernetes" "test" { name = "NAME" }`,
		ResourceName: address, ImportState: true, ImportStateKind: resource.ImportBlockWithID,
	})
}

func TestAccKubernetesNodes(t *testing.T) {
	t.Parallel()
	c := newTestCluster(t)
	const address = "cozystack_kubernetes_nodes.test"
	pool := func(lines string) string {
		return `
			resource "cozystack_kubernetes" "test" {
				name = "NAME"
				WAIT
			}
			resource "cozystack_kubernetes_nodes" "test" {
				name    = "NAME-pool"
				cluster = cozystack_kubernetes.test.name
				WAIT
				` + lines + `
			}
			data "cozystack_kubernetes_nodes" "test" {
				name       = cozystack_kubernetes_nodes.test.name
				depends_on = [cozystack_kubernetes_nodes.test]
			}`
	}

	c.run(resource.TestStep{
		Config: pool(`
			roles        = []
			min_replicas = 0
			max_replicas = 1
			disk_size    = "25Gi"`),
		ConfigStateChecks: []statecheck.StateCheck{
			c.stores("kubernetes-NAME", `{}`),
			c.stores("kubernetes-nodes-NAME-pool", `{"cluster": "NAME", "roles": [], "minReplicas": 0, "maxReplicas": 1, "diskSize": "25Gi"}`),
			stateHas(address, "ready", knownvalue.Bool(true)),
			stateHas(address, "roles", knownvalue.ListSizeExact(0)),
			stateHas(address, "instance_type", knownvalue.Null()),
			stateHas("data."+address, "instance_type", knownvalue.StringExact("u1.medium")),
			stateHas("data."+address, "disk_size", knownvalue.StringExact("25Gi")),
		},
	}, resource.TestStep{
		Config: pool(`
			roles        = ["ingress-nginx"]
			max_replicas = 2`),
		ConfigPlanChecks: planHas(address, plancheck.ResourceActionUpdate),
		ConfigStateChecks: []statecheck.StateCheck{
			c.stores("kubernetes-nodes-NAME-pool", `{"cluster": "NAME", "roles": ["ingress-nginx"], "maxReplicas": 2}`),
			stateHas(address, "disk_size", knownvalue.Null()),
			stateHas("data."+address, "disk_size", knownvalue.StringExact("20Gi")),
		},
	}, importStep(address), resource.TestStep{
		Config:           pool(`storage_class = "local"`),
		ConfigPlanChecks: planHas(address, plancheck.ResourceActionDestroyBeforeCreate),
		ConfigStateChecks: []statecheck.StateCheck{
			c.stores("kubernetes-nodes-NAME-pool", `{"cluster": "NAME", "storageClass": "local"}`),
		},
	})
}
