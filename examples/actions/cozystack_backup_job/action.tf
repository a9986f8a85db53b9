# terraform apply -invoke=action.cozystack_backup_job.orders
action "cozystack_backup_job" "orders" {
  config {
    namespace         = "tenant-root"
    application_ref   = { kind = "Postgres", name = "orders" }
    backup_class_name = "cozy-default"
  }
}
