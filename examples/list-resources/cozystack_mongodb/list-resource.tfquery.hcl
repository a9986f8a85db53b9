list "cozystack_mongodb" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
