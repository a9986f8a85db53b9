list "cozystack_tenant" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
