package main

import (
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/dev/tools"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
)

const peerSource = "hashicorp/kubernetes"

// workload is one kind, with the same values as attributes and as a manifest's spec.
type workload struct {
	resource         api.Resource
	typeName         string
	attributes, spec string
	// outputs must have values before a plan counts.
	outputs []string
}

var workloads = []workload{{
	resource: api.Resource{Group: kind.AppsGroup, Kind: "Redis", Plural: "redises"}, typeName: "redis",
	attributes: `
  version  = "v8"
  replicas = 3
  size     = "2Gi"`,
	spec:    `{ version = "v8", replicas = 3, size = "2Gi" }`,
	outputs: []string{"credentials", "endpoints"},
}, {
	resource: api.Resource{Group: kind.AppsGroup, Kind: "Kubernetes", Plural: "kuberneteses"}, typeName: "kubernetes",
	attributes: `
  version     = "v1.35"
  node_groups = { general = { instance_type = "u1.large", min_replicas = 0, max_replicas = 6, roles = ["ingress-nginx"] } }
  addons      = { cert_manager = { enabled = true }, ingress_nginx = { enabled = true, hosts = ["app.example.com"] } }`,
	spec: `{
      version    = "v1.35"
      nodeGroups = { general = { instanceType = "u1.large", minReplicas = 0, maxReplicas = 6, roles = ["ingress-nginx"], diskSize = "20Gi" } }
      addons     = { certManager = { enabled = true }, ingressNginx = { enabled = true, hosts = ["app.example.com"] } }
      # The peer's apply fails on the defaults of these two.
      controlPlane = { apiServer = { extraVolumes = [], extraVolumeMounts = [] } }
    }`,
	outputs: []string{"kubeconfig", "credentials"},
}}

// wideWorkload is one object with that many users, each of whom has a database.
func wideWorkload(entries int) workload {
	// range gives at most 1,024 numbers.
	numbers := fmt.Sprintf("slice(flatten([for a in range(%d) : range(a * 1000, a * 1000 + 1000)]), 0, %d)", (entries+999)/1000, entries)
	return workload{
		resource: api.Resource{Group: kind.AppsGroup, Kind: "Postgres", Plural: "postgreses"}, typeName: "postgres",
		attributes: fmt.Sprintf(`
  users     = { for n in %[1]s : "user${n}" => { password = "password-${n}" } }
  databases = { for n in %[1]s : "db${n}" => { roles = { admin = ["user${n}"] } } }`, numbers),
	}
}

// fleet is a number of objects whose names start with a new id.
type fleet struct {
	workload
	id, namespace string
	size          int
}

func newFleet(w workload, namespace string, size int) fleet {
	return fleet{w, "bench-" + strings.ToLower(rand.Text()[:6]), namespace, size}
}

func (f fleet) configuration(wait bool) string {
	return fmt.Sprintf(`terraform {
  required_providers {
    cozystack = { source = %[1]q }
  }
}
resource "cozystack_%[2]s" "fleet" {
  count          = %[3]d
  name           = "%[4]s-${count.index}"
  namespace      = %[5]q
  wait_for_ready = %[6]t
%[7]s
}
`, tools.ProviderSource, f.typeName, f.size, f.id, f.namespace, wait, f.attributes)
}

func (f fleet) floorConfiguration() string {
	return fmt.Sprintf(`resource "terraform_data" "fleet" {
  count = %d
  input = "%s-${count.index}"
}
`, f.size, f.id)
}

// peerConfiguration sets a label, since parallel writes without one crash the server.
func (f fleet) peerConfiguration() string {
	return fmt.Sprintf(`terraform {
  required_providers {
    kubernetes = { source = %[1]q }
  }
}
resource "kubernetes_manifest" "fleet" {
  count = %[3]d
  manifest = {
    apiVersion = "apps.cozystack.io/v1alpha1"
    kind       = %[2]q
    metadata   = { name = "%[4]s-${count.index}", namespace = %[5]q, labels = { bench = %[4]q } }
    spec       = %[6]s
  }
}
`, peerSource, f.resource.Kind, f.size, f.id, f.namespace, f.spec)
}
