resource "cozystack_backup_plan" "nightly" {
  name              = "orders-nightly"
  namespace         = "tenant-root"
  application_ref   = { kind = "Postgres", name = "orders" }
  backup_class_name = "cozy-default"
  schedule          = { cron = "0 2 * * *" }
}
