resource "cozystack_postgres" "copy" {
  name      = "orders-copy"
  namespace = "tenant-root"
}

resource "cozystack_restore_job" "copy" {
  name        = "orders-to-copy"
  namespace   = "tenant-root"
  backup_name = cozystack_backup_job.before_upgrade.backup_name

  # Without a target, the restore overwrites the database that was backed up.
  target_application_ref = { kind = "Postgres", name = cozystack_postgres.copy.name }
}
