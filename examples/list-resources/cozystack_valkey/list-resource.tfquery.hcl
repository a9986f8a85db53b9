list "cozystack_valkey" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
