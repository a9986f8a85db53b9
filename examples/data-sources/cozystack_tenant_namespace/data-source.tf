data "cozystack_tenant_namespace" "root" {
  name = "tenant-root"
}
