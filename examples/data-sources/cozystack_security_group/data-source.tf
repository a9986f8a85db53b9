data "cozystack_security_group" "orders" {
  name      = "orders"
  namespace = "tenant-root"
}
