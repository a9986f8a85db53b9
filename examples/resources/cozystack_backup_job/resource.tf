resource "cozystack_backup_job" "before_upgrade" {
  name              = "orders-before-upgrade"
  namespace         = "tenant-root"
  application_ref   = { kind = "Postgres", name = "orders" }
  backup_class_name = "cozy-default"
}
