list "cozystack_redis" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
