data "cozystack_tenant_module" "etcd" {
  name      = "etcd"
  namespace = "tenant-platform"
}
