# backup_jobs[0] is the newest.
data "cozystack_backup_jobs" "nightly" {
  namespace = "tenant-root"
  plan_name = "orders-nightly"
}
