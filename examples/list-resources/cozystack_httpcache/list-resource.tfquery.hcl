list "cozystack_httpcache" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
