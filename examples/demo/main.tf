terraform {
  required_providers {
    cozystack = { source = "terraformprovidercozystack/cozystack" }
  }
}

resource "cozystack_tenant" "demo" {
  name      = "demo"
  namespace = "tenant-root"
  etcd      = true
}

resource "cozystack_kubernetes" "main" {
  name      = "main"
  namespace = cozystack_tenant.demo.status_namespace
  version   = "v1.35"

  addons = {
    cert_manager = { enabled = true }
  }
}

resource "cozystack_kubernetes_nodes" "workers" {
  name      = "${cozystack_kubernetes.main.name}-workers"
  namespace = cozystack_kubernetes.main.namespace
  cluster   = cozystack_kubernetes.main.name

  instance_type = "u1.large"
  min_replicas  = 1
  max_replicas  = 3
}

output "cluster" {
  value = cozystack_kubernetes.main.id
}

output "ready" {
  value = cozystack_kubernetes.main.ready && cozystack_kubernetes_nodes.workers.ready
}

output "kubeconfig" {
  value     = cozystack_kubernetes.main.kubeconfig
  sensitive = true
}
