list "cozystack_vmdisk" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
