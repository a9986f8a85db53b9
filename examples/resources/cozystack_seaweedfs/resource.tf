resource "cozystack_tenant" "storage" {
  name      = "storage"
  namespace = "tenant-root"
  seaweedfs = true
}

# The tenant makes this module. The resource adopts and configures it.
resource "cozystack_seaweedfs" "storage" {
  name      = "seaweedfs"
  namespace = cozystack_tenant.storage.status_namespace

  replication_factor = 2
  volume             = { replicas = 3, size = "200Gi" }
}
