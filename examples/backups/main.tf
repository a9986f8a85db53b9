# A Postgres with a nightly backup, one more before each upgrade, and restores
# into a copy and in place. The provider connects through KUBECONFIG.

terraform {
  required_providers {
    cozystack = { source = "terraformprovidercozystack/cozystack" }
  }
}

provider "cozystack" {
  namespace = "tenant-root"
}

variable "postgres_version" {
  description = "The major version. A change takes a backup first."
  type        = string
  default     = "v17"
}

variable "copy" {
  description = "A backup to restore into a second database, the version that it was taken on, and the time to stop at."
  type        = object({ backup = string, version = string, time = optional(string) })
  default     = null
}

variable "rollback" {
  description = "A backup and a time to set the database itself back to. Everything written since is lost."
  type        = object({ backup = string, time = string })
  default     = null
}

locals {
  # The name is spelled out, because the database waits for a job that names it.
  orders = { kind = "Postgres", name = "orders" }
}

resource "cozystack_backup_job" "before_upgrade" {
  application_ref   = local.orders
  backup_class_name = "cozy-default"
  triggers          = { version = var.postgres_version }
}

resource "cozystack_postgres" "orders" {
  name      = local.orders.name
  version   = var.postgres_version
  users     = { orders = {} }
  databases = { orders = { roles = { admin = ["orders"] } } }

  # A restore turns this on. The apply after it turns it off again.
  bootstrap = { enabled = false }

  depends_on = [cozystack_backup_job.before_upgrade]
}

resource "cozystack_backup_plan" "nightly" {
  name              = "orders-nightly"
  application_ref   = { kind = "Postgres", name = cozystack_postgres.orders.name }
  backup_class_name = "cozy-default"
  schedule          = { cron = "0 2 * * *" }
}

data "cozystack_backup_jobs" "nightly" {
  plan_name = "orders-nightly"
}

locals {
  finished  = [for job in data.cozystack_backup_jobs.nightly.backup_jobs : job if job.completed_at != null]
  succeeded = [for job in local.finished : job if job.phase == "Succeeded"]
}

check "nightly_backup" {
  assert {
    condition     = try(local.finished[0].phase, null) != "Failed"
    error_message = "The last nightly backup failed."
  }
  assert {
    condition     = try(timecmp(timeadd(local.succeeded[0].completed_at, "26h"), plantimestamp()) > 0, true)
    error_message = "The last nightly backup is more than a day old."
  }
}

# The restore writes users, databases and backup, so they stay unset.
resource "cozystack_postgres" "copy" {
  count = var.copy == null ? 0 : 1

  name      = "orders-copy"
  version   = var.copy.version
  bootstrap = { enabled = false }
}

resource "cozystack_restore_job" "copy" {
  count = var.copy == null ? 0 : 1

  name                   = "copy-${substr(sha1(jsonencode(var.copy)), 0, 8)}"
  backup_name            = var.copy.backup
  target_application_ref = { kind = "Postgres", name = cozystack_postgres.copy[0].name }
  options                = jsonencode({ recoveryTime = var.copy.time })
}

resource "cozystack_restore_job" "rollback" {
  count = var.rollback == null ? 0 : 1

  name                   = "rollback-${substr(sha1(jsonencode(var.rollback)), 0, 8)}"
  backup_name            = var.rollback.backup
  target_application_ref = { kind = "Postgres", name = cozystack_postgres.orders.name }
  options                = jsonencode({ recoveryTime = var.rollback.time })
}

data "cozystack_backups" "orders" {
  application_kind = local.orders.kind
  application_name = local.orders.name
  phase            = "Ready"

  depends_on = [cozystack_backup_job.before_upgrade]
}

output "backups" {
  description = "What can be restored, newest first."
  value       = data.cozystack_backups.orders.backups[*].name
}
