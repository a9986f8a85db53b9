resource "cozystack_backup" "kept" {
  name      = "kept"
  namespace = "tenant-root"
  spec = jsonencode({
    applicationRef = { kind = "Postgres", name = "db" }
    strategyRef    = { apiGroup = "strategy.backups.cozystack.io", kind = "CNPG", name = "cozy-default-cnpg" }
    takenAt        = "2026-01-31T02:00:00Z"
  })
}

resource "cozystack_backup_job" "once" {
  name      = "once"
  namespace = "tenant-root"
  spec = jsonencode({
    applicationRef  = { kind = "Postgres", name = "db" }
    backupClassName = "cozy-default"
  })
}

resource "cozystack_backup_class" "offsite" {
  name = "offsite"
  spec = jsonencode({
    strategies = [{ application = { kind = "Postgres" }, strategyRef = { apiGroup = "strategy.backups.cozystack.io", kind = "CNPG", name = "cozy-default-cnpg" } }]
  })
}

resource "cozystack_package_source" "tools" {
  name = "acme.tools"
  spec = jsonencode({
    sourceRef = { kind = "GitRepository", name = "acme", namespace = "cozy-system" }
    variants  = [{ name = "default", components = [{ name = "agent", path = "agent", install = { namespace = "acme" } }] }]
  })
}

resource "cozystack_application_definition" "wiki" {
  name = "wiki"
  spec = jsonencode({
    application = { kind = "Wiki", plural = "wikis", singular = "wiki", openAPISchema = "{}" }
    release     = { prefix = "wiki-", chartRef = { kind = "HelmChart", name = "wiki" } }
  })
}

resource "cozystack_scheduling_class" "fast" {
  name = "fast"
  spec = jsonencode({
    nodeSelector = { disk = "nvme" }
  })
}

resource "cozystack_tenant_gateway" "edge" {
  name      = "edge"
  namespace = "tenant-root"
  spec = jsonencode({
    apex             = "example.org"
    certMode         = "http01"
    gatewayClassName = "cilium"
    issuerName       = "letsencrypt-prod"
  })
}

resource "cozystack_backup_plan" "nightly" {
  name              = "nightly"
  namespace         = "tenant-root"
  application_ref   = { kind = "Postgres", name = "db" }
  backup_class_name = "cozy-default"
  schedule          = { cron = "0 2 * * *" }
}

resource "cozystack_backup_plan" "weekly" {
  name              = "weekly"
  namespace         = "tenant-root"
  application_ref   = { api_group = "apps.cozystack.io", kind = "Postgres", name = "db" }
  backup_class_name = "offsite"
  schedule          = { cron = "@weekly", type = "Cron" }
}

resource "cozystack_restore_job" "copy" {
  name                   = "copy"
  namespace              = "tenant-root"
  backup_name            = "kept"
  target_application_ref = { kind = "Postgres", name = "db" }
  options                = jsonencode({ recoveryTime = "2026-01-31T03:00:00Z" })
}

resource "cozystack_restore_job" "undo" {
  name        = "undo"
  namespace   = "tenant-root"
  backup_name = "kept"
}

resource "cozystack_package" "tools" {
  name       = "acme.tools"
  components = jsonencode({ agent = { values = { replicas = 2 } } })
}

resource "cozystack_tenant_secret" "plain" {
  name      = "plain"
  namespace = "tenant-root"
  data      = { key = "one" }
}

resource "cozystack_tenant_secret" "hidden" {
  name            = "hidden"
  namespace       = "tenant-root"
  data_wo         = { key = "two" }
  data_wo_version = "1"
}

data "cozystack_backup_plan" "nightly" {
  name      = "nightly"
  namespace = "tenant-root"
}

data "cozystack_scheduling_class" "fast" {
  name = "fast"
}

data "cozystack_tenant_secret" "plain" {
  name      = "plain"
  namespace = "tenant-root"
}

output "read" {
  value = [
    data.cozystack_backup_plan.nightly.schedule.cron,
    jsondecode(data.cozystack_scheduling_class.fast.spec).nodeSelector.disk,
    data.cozystack_tenant_secret.plain.uid == cozystack_tenant_secret.plain.uid,
    cozystack_package.tools.ready,
    cozystack_backup_plan.nightly.id,
  ]
}
