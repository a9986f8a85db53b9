list "cozystack_tcpbalancer" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
