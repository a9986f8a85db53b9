resource "cozystack_tenant" "platform" {
  name      = "platform"
  namespace = "tenant-root"
  etcd      = true
}

# The tenant makes this module. The resource adopts and configures it.
resource "cozystack_etcd" "platform" {
  name      = "etcd"
  namespace = cozystack_tenant.platform.status_namespace

  version  = "3.6.11"
  replicas = 3
  size     = "8Gi"
}
