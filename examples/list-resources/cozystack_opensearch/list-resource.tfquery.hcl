list "cozystack_opensearch" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
