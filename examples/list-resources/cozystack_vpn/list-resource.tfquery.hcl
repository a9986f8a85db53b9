list "cozystack_vpn" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
