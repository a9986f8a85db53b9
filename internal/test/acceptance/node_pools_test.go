package acceptance_test

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

// guideToPools returns the configurations that the guide shows for before and after the move to pools.
func guideToPools(t *testing.T) (before, after string) {
	t.Helper()
	guide, err := os.ReadFile("../../../docs/guides/kubernetes.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(guide), "## From node groups to pools")
	blocks := regexp.MustCompile("(?s)```terraform(.*?)```").FindAllStringSubmatch(section, -1)
	if len(blocks) != 2 {
		t.Fatalf("the guide has %d configurations for the move, want 2", len(blocks))
	}
	return blocks[0][1], blocks[1][1]
}

func TestTheGuideMovesNodeGroupsToPoolsAndReplacesNoNode(t *testing.T) {
	t.Parallel()
	const cluster, pool = "cozystack_kubernetes.prod", "cozystack_kubernetes_nodes.workers"
	before, after := guideToPools(t)
	w := harness.NewOnBaseline(t)
	w.Configure(before).Apply().OK().Quiet()
	uid := w.Attribute(cluster, "uid")

	upgradePlatform(t, w, "v1.7")
	w.Sandbox.ClearRequests()
	w.Plan().Empty().Warns("has no node_groups", "cozystack_kubernetes_nodes")

	forgetful := strings.Replace(after, `instance_type = "u1.large"`, "", 1)
	w.Configure(forgetful).Plan().OK().Warns("replaces these nodes")

	w.Converge(after).Plans(cluster, "update", pool, "import").Quiet()
	for _, r := range writeRequests(w) {
		if r.Method != http.MethodPut || !strings.HasSuffix(r.Path, "/kuberneteses/prod") {
			t.Errorf("the move sent %s %s", r.Method, r.Path)
		}
	}
	w.WantState(cluster, "uid", fmt.Sprintf("%q", uid))
	w.WantStored("Kubernetes", "prod", `{"version": "v1.34", "talos": {"imageFactoryURL": "https://mirror.example"}}`)
	w.WantStored("KubernetesNodes", "prod-workers", `{"cluster": "prod", "version": "v1.34", "instanceType": "u1.large",
		"diskSize": "20Gi", "minReplicas": 0, "maxReplicas": 4, "maxUnhealthy": "40%", "talos": {"imageFactoryURL": "https://mirror.example"}}`)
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
	w.Configure(fmt.Sprintf(config, "kernel_modules = []")).Plan().Fails("has no kernel_modules", "Releases that have it:", "v1.7").Fails("has no os_image")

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
