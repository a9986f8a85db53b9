data "cozystack_postgres" "orders" {
  name      = "orders"
  namespace = "tenant-root"
}
