resource "cozystack_opensearch" "logs" {
  name      = "logs"
  namespace = "tenant-root"
  version   = "v2"

  replicas   = 3
  size       = "100Gi"
  dashboards = { enabled = true }
}
