package acceptance_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

const (
	clusterWithGroups = `resource "cozystack_kubernetes" "prod" {
		name              = "prod"
		version           = "v1.34"
		node_groups       = { workers = { max_replicas = 4 } }
		node_health_check = { max_unhealthy = "40%" }
		talos             = { image_factory_url = "https://mirror.example" }
	}`
	clusterWithPool = `resource "cozystack_kubernetes" "prod" {
		name    = "prod"
		version = "v1.34"
	}
	resource "cozystack_kubernetes_nodes" "workers" {
		name          = "prod-workers"
		cluster       = cozystack_kubernetes.prod.name
		version       = cozystack_kubernetes.prod.version
		max_replicas  = 4
		max_unhealthy = "40%"
		talos         = { image_factory_url = "https://mirror.example" }
	}
	`
	storedPool = `{"cluster": "prod", "version": "v1.34", "maxReplicas": 4, "maxUnhealthy": "40%", "talos": {"imageFactoryURL": "https://mirror.example"}}`
)

// upgradedUnderGroups returns a cluster that was applied on v1.6.2, on a platform that has no node groups any more.
func upgradedUnderGroups(t *testing.T) *harness.Workspace {
	t.Helper()
	w := harness.New(t, sandbox.Options{Release: "v1.6.2"})
	w.Configure(clusterWithGroups).Apply().OK().Quiet()
	upgradePlatform(t, w, "v1.7")
	uid := w.Attribute("cozystack_kubernetes.prod", "uid")
	t.Cleanup(func() {
		for _, r := range writeRequests(w) {
			if r.Method == http.MethodDelete {
				t.Errorf("the move deleted %s", r.Path)
			}
		}
		w.WantState("cozystack_kubernetes.prod", "uid", fmt.Sprintf("%q", uid))
	})
	return w
}

func TestNodeGroupsMoveToPoolsWhileTheOldKeysAreStored(t *testing.T) {
	t.Parallel()
	w := upgradedUnderGroups(t)
	w.Plan().Empty().
		Warns("has no node_groups", "v1.6.2", "cozystack_kubernetes_nodes", "already applied").
		Warns("has no node_health_check", "cozystack_kubernetes_nodes")

	w.Converge(clusterWithPool).Plans("cozystack_kubernetes.prod", "update", "cozystack_kubernetes_nodes.workers", "create").Quiet()
	w.WantStored("Kubernetes", "prod", `{"version": "v1.34"}`)
	w.WantStored("KubernetesNodes", "prod-workers", storedPool)
}

func TestNodeGroupsMoveToThePoolsThatAMigrationMade(t *testing.T) {
	t.Parallel()
	w := upgradedUnderGroups(t)
	w.Store("Kubernetes", "prod", `{"version": "v1.34"}`)
	w.Store("KubernetesNodes", "prod-workers", storedPool)

	withoutWrites(t, w, func() {
		// The old lines would put the stripped keys back.
		w.Plan().
			Fails("has no node_groups", "v1.6.2", "cozystack_kubernetes_nodes", "import")
		w.Converge(clusterWithPool+`import {
			to = cozystack_kubernetes_nodes.workers
			id = "tenant-root/prod-workers"
		}`).Plans("cozystack_kubernetes_nodes.workers", "import").Quiet()
	})
	w.WantStored("KubernetesNodes", "prod-workers", storedPool)
}

func TestAPoolTakesTheFieldsOfThePreview(t *testing.T) {
	t.Parallel()
	w := harness.New(t, sandbox.Options{Release: "v1.6.2"})
	const address = "cozystack_kubernetes_nodes.gpu"
	const config = `resource "cozystack_kubernetes_nodes" "gpu" {
		name     = "prod-gpu"
		cluster  = "prod"
		os_image = { builtin = { version = "v1.13.6" } }
		%s
	}`
	const stored = `{"cluster": "prod", "osImage": {"builtin": {"version": "v1.13.6"}}%s}`
	w.Configure(fmt.Sprintf(config, "kernel_modules = []")).Plan().Fails("has no kernel_modules", "v1.7 (preview)").Fails("has no os_image")

	upgradePlatform(t, w, "v1.7")
	w.Apply().OK()
	w.WantStored("KubernetesNodes", "prod-gpu", fmt.Sprintf(stored, `, "kernelModules": []`))
	w.Converge(fmt.Sprintf(config, "")).Plans(address, "update")
	w.WantStored("KubernetesNodes", "prod-gpu", fmt.Sprintf(stored, ""))
	w.Converge(fmt.Sprintf(config, "kernel_modules = []")).Plans(address, "update")
	w.WantStored("KubernetesNodes", "prod-gpu", fmt.Sprintf(stored, `, "kernelModules": []`))
}

// The pool was made before its chart had a substrate, so what it runs on is the new field's default.
func TestNamingTheDefaultOfANewImmutableFieldReplacesNothing(t *testing.T) {
	t.Parallel()
	w := harness.New(t, sandbox.Options{Release: "v1.6.2"})
	const address = "cozystack_kubernetes_nodes.workers"
	const config = `resource "cozystack_kubernetes_nodes" "workers" {
		name    = "prod-workers"
		cluster = "prod"
		%s
	}`
	w.Configure(fmt.Sprintf(config, "")).Apply().OK()
	upgradePlatform(t, w, "v1.7")
	w.Configure(fmt.Sprintf(config, `substrate = "kubevirt"`)).Plan().Plans(address, "update").Quiet()
	w.Configure(fmt.Sprintf(config, `substrate = "proxmox"`)).Plan().Plans(address, "replace")
}
