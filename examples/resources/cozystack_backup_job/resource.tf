resource "cozystack_backup_job" "before_upgrade" {
  name              = "orders-before-upgrade"
  namespace         = "tenant-root"
  application_ref   = { kind = "Postgres", name = "orders" }
  backup_class_name = "cozy-default"
}

# This one takes a new backup, under a generated name, whenever the value changes.
resource "cozystack_backup_job" "each_release" {
  namespace         = "tenant-root"
  application_ref   = { kind = "MariaDB", name = "blog" }
  backup_class_name = "cozy-default"
  triggers          = { release = "2026.05" }
}
