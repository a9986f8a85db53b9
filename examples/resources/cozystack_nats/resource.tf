resource "cozystack_nats" "bus" {
  name      = "bus"
  namespace = "tenant-root"

  replicas  = 3
  jetstream = { enabled = true, size = "20Gi" }
  users     = { app = {} }
}
