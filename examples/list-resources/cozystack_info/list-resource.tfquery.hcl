list "cozystack_info" "all" {
  provider = cozystack

  config {
    namespace = "tenant-support"
  }
}
