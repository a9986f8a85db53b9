list "cozystack_foundationdb" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
