data "cozystack_tenant" "acme" {
  name      = "acme"
  namespace = "tenant-root"
}
