variable "cluster_namespaces" {
  description = "Namespaces to create inside the new cluster. The sandbox runs no cluster, so leave this empty there."
  type        = set(string)
  default     = []
}

resource "cozystack_kubernetes" "main" {
  name      = "main"
  namespace = local.namespace
  version   = "v1.35"

  addons = {
    cert_manager      = { enabled = true }
    monitoring_agents = { enabled = true }
  }
}

resource "cozystack_kubernetes_nodes" "workers" {
  name      = "${cozystack_kubernetes.main.name}-workers"
  namespace = local.namespace
  cluster   = cozystack_kubernetes.main.name
  version   = cozystack_kubernetes.main.version

  instance_type = "u1.large"
  min_replicas  = 2
  max_replicas  = 6
}

provider "kubernetes" {
  host                   = cozystack_kubernetes.main.credentials.host
  cluster_ca_certificate = cozystack_kubernetes.main.credentials.cluster_ca_certificate
  client_certificate     = cozystack_kubernetes.main.credentials.client_certificate
  client_key             = cozystack_kubernetes.main.credentials.client_key
}

resource "kubernetes_namespace_v1" "inside" {
  for_each = var.cluster_namespaces

  metadata {
    name = each.key
  }
}
