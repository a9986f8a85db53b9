list "cozystack_bucket" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
