resource "cozystack_tenant" "support" {
  name      = "support"
  namespace = "tenant-root"
}

# Every tenant has this module. The resource adopts it, to read its outputs.
resource "cozystack_info" "support" {
  name      = "info"
  namespace = cozystack_tenant.support.status_namespace
}
