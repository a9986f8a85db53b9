data "cozystack_tenant_gateway" "partners" {
  name      = "partners"
  namespace = "tenant-root"
}
