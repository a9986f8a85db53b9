data "cozystack_restore_job" "copy" {
  name      = "orders-to-copy"
  namespace = "tenant-root"
}
