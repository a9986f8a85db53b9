resource "cozystack_kafka" "stream" {
  name      = "stream"
  namespace = "tenant-root"

  kafka = { replicas = 3, size = "50Gi" }

  topics = [{
    name       = "orders"
    partitions = 6
    replicas   = 3
    config     = jsonencode({ "min.insync.replicas" = 2 })
  }]
}
