resource "cozystack_kubernetes" "staging" {
  name      = "staging"
  namespace = "tenant-root"
  version   = "v1.35"
}

# A pool's name is its cluster's name, a dash, and a name of its own.
resource "cozystack_kubernetes_nodes" "workers" {
  name      = "${cozystack_kubernetes.staging.name}-workers"
  namespace = cozystack_kubernetes.staging.namespace
  cluster   = cozystack_kubernetes.staging.name
  version   = cozystack_kubernetes.staging.version

  instance_type = "u1.xlarge"
  min_replicas  = 1
  max_replicas  = 4
}
