# A Postgres with a nightly backup, one more before each upgrade, and a restore
# into a second database. The provider connects through KUBECONFIG.

terraform {
  required_providers {
    cozystack = { source = "terraformprovidercozystack/cozystack" }
  }
}

provider "cozystack" {
  namespace = "tenant-root"
}

variable "upgrade_to" {
  description = "The version to upgrade to, once a backup has succeeded."
  type        = string
  default     = null
}

variable "restore_from" {
  description = "The backup to restore into a second database."
  type        = string
  default     = null
}

locals {
  # The name is spelled out, because the database waits for a job that names it.
  orders        = { kind = "Postgres", name = "orders" }
  first_version = "v17"
}

resource "cozystack_postgres" "orders" {
  name      = local.orders.name
  version   = coalesce(var.upgrade_to, local.first_version)
  users     = { app = {} }
  databases = { orders = { roles = { admin = ["app"] } } }
  backup    = { enabled = true, use_system_bucket = true }

  depends_on = [cozystack_backup_job.before_upgrade]
}

resource "cozystack_backup_plan" "nightly" {
  name              = "orders-nightly"
  application_ref   = { kind = "Postgres", name = cozystack_postgres.orders.name }
  backup_class_name = "cozy-default"
  schedule          = { cron = "0 2 * * *" }
}

# Each version gives a new name, and so a new backup.
resource "cozystack_backup_job" "before_upgrade" {
  count = var.upgrade_to == null ? 0 : 1

  name              = "orders-before-${var.upgrade_to}"
  application_ref   = local.orders
  backup_class_name = "cozy-default"
}

# The restore writes users, databases, backup and bootstrap, so they stay unset.
resource "cozystack_postgres" "copy" {
  count = var.restore_from == null ? 0 : 1

  name    = "orders-copy"
  version = local.first_version
}

resource "cozystack_restore_job" "copy" {
  count = var.restore_from == null ? 0 : 1

  name                   = "copy-${var.restore_from}"
  backup_name            = var.restore_from
  target_application_ref = { kind = "Postgres", name = cozystack_postgres.copy[0].name }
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
