list "cozystack_qdrant" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
