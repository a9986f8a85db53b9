# backups[0] is the newest.
data "cozystack_backups" "orders" {
  namespace        = "tenant-root"
  application_kind = "Postgres"
  application_name = "orders"
  phase            = "Ready"
}
