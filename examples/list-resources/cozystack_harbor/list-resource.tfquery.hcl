list "cozystack_harbor" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
