list "cozystack_nats" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
