resource "cozystack_clickhouse" "events" {
  name      = "events"
  namespace = "tenant-root"

  shards   = 2
  replicas = 2
  size     = "50Gi"

  users = {
    ingest  = {}
    analyst = { readonly = true }
  }
}
