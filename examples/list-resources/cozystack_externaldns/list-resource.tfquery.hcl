list "cozystack_externaldns" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
