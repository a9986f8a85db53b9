resource "cozystack_tenant" "batch" {
  name         = "batch"
  namespace    = "tenant-root"
  etcd         = true
  computeplane = true
}

# The tenant makes this module. The resource adopts and configures it.
resource "cozystack_computeplane" "batch" {
  name      = "computeplane"
  namespace = cozystack_tenant.batch.status_namespace

  node_groups = {
    general = { max_replicas = 5, roles = ["ingress-nginx"] }
  }
}
