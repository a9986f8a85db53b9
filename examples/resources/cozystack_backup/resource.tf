# This only records a backup that exists. To take one, use cozystack_backup_job.
resource "cozystack_backup" "archived" {
  name            = "orders-archived"
  namespace       = "tenant-root"
  application_ref = { kind = "Postgres", name = "orders" }
  strategy_ref    = { api_group = "strategy.backups.cozystack.io", kind = "CNPG", name = "offsite" }
  taken_at        = "2026-01-31T02:00:00Z"
}
