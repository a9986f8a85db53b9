resource "cozystack_redis" "cache" {
  name          = "cache"
  storage_class = "local"
  metadata      = { labels = { team = "web" } }
  extra_spec    = jsonencode({ authEnabled = false })
  timeouts      = { update = "5m" }
}

# It was created with storage_class = "replicated", the default.
resource "cozystack_vmdisk" "boot" {
  name    = "boot"
  storage = "20Gi"
  source  = { upload = {} }
}

# The user report was created with password_wo too.
resource "cozystack_postgres" "db" {
  name     = "db"
  replicas = 3
  users = {
    app    = { password_wo = "write-only-app", password_wo_version = 1 }
    report = {}
  }
}

# Its tenant made it.
resource "cozystack_ingress" "ingress" {
  name     = "ingress"
  replicas = 3
}
