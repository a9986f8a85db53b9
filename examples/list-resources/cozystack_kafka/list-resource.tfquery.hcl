list "cozystack_kafka" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
