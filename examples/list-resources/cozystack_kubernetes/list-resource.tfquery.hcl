list "cozystack_kubernetes" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
