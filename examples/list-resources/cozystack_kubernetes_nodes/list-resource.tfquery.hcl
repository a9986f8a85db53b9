list "cozystack_kubernetes_nodes" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
