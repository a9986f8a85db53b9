list "cozystack_vminstance" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
