data "cozystack_nats" "bus" {
  name      = "bus"
  namespace = "tenant-root"
}
