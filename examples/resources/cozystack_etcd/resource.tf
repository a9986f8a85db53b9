resource "cozystack_tenant" "platform" {
  name      = "platform"
  namespace = "tenant-root"
  etcd      = true
}

# The tenant makes this module. The resource adopts it and adds members.
# The members that exist by then keep their size, version and resources.
resource "cozystack_etcd" "platform" {
  name      = "etcd"
  namespace = cozystack_tenant.platform.status_namespace

  replicas = 5
}
