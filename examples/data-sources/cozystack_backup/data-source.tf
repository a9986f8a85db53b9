data "cozystack_backup" "archived" {
  name      = "orders-archived"
  namespace = "tenant-root"
}
