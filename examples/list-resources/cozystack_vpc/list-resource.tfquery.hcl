list "cozystack_vpc" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
