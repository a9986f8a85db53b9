resource "cozystack_application" "sql" {
  kind            = "MariaDB"
  name            = "sql"
  spec            = jsonencode({ replicas = 3, users = { orders = { maxUserConnections = 10 } } })
  spec_wo         = jsonencode({ users = { orders = { password = "write-only-sql" } } })
  spec_wo_version = 1
}

# Someone else stored its size, and a refresh saw that.
resource "cozystack_postgres" "db" {
  name                = "db"
  users               = { orders = { password_wo = "write-only-orders", password_wo_version = 1 } }
  deletion_protection = true
}

resource "cozystack_redis" "cache" {
  name          = "cache"
  storage_class = "local"
  metadata      = { labels = { team = "web" }, annotations = { note = "kept" } }
}

# The update to 20Gi was stored, and failed to install.
resource "cozystack_vmdisk" "boot" {
  name    = "boot"
  storage = "20Gi"
}

# Its tenant made it.
resource "cozystack_ingress" "ingress" {
  name     = "ingress"
  replicas = 3
}

resource "cozystack_backup_plan" "nightly" {
  name              = "nightly"
  application_ref   = { kind = "Postgres", name = cozystack_postgres.db.name }
  backup_class_name = "cozy-default"
  schedule          = { cron = "0 2 * * *" }
}

resource "cozystack_security_group" "office" {
  name        = "office"
  attachments = [{ kind = "Postgres", name = cozystack_postgres.db.name }]
  ingress     = [{ from_cidr = ["192.0.2.0/24"], to_ports = [{ ports = [{ port = "5432", protocol = "tcp" }] }] }]
}

resource "cozystack_package_source" "acme" {
  name     = "acme"
  variants = [{ name = "default" }]
}

resource "cozystack_package" "acme" {
  name       = cozystack_package_source.acme.name
  components = jsonencode({ core = { values = { ours = 1 } } })
}

# Both jobs have succeeded, and neither may run again.
resource "cozystack_backup_job" "before_upgrade" {
  application_ref   = { kind = "Postgres", name = cozystack_postgres.db.name }
  backup_class_name = "cozy-default"
  triggers          = { version = "v18" }
}

resource "cozystack_postgres" "copy" {
  name = "copy"
}

resource "cozystack_restore_job" "copy" {
  name                   = "copy"
  backup_name            = cozystack_backup_job.before_upgrade.backup_name
  target_application_ref = { kind = "Postgres", name = cozystack_postgres.copy.name }
}
