data "cozystack_backup_plan" "nightly" {
  name      = "orders-nightly"
  namespace = "tenant-root"
}
