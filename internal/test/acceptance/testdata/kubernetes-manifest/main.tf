moved {
  from = kubernetes_manifest.cache
  to   = cozystack_redis.cache
}

resource "cozystack_redis" "cache" {
  name          = "cache"
  namespace     = "tenant-root"
  metadata      = { labels = { team = "web" } }
  replicas      = 3
  size          = "1Gi"
  storage_class = "replicated"
  resources     = { cpu = 2, memory = "1Gi" }
}

moved {
  from = kubernetes_manifest.db
  to   = cozystack_postgres.db
}

resource "cozystack_postgres" "db" {
  name       = "db"
  metadata   = { annotations = { owner = "data" } }
  version    = "v17"
  users      = { app = { password = "example-password" } }
  databases  = { app = { roles = { admin = ["app"] } } }
  postgresql = { parameters = { max_connections = 200 } }
}
