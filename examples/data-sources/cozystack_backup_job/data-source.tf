data "cozystack_backup_job" "before_upgrade" {
  name      = "orders-before-upgrade"
  namespace = "tenant-root"
}
