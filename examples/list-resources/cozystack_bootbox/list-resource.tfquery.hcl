list "cozystack_bootbox" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
