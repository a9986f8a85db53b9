list "cozystack_monitoring" "all" {
  provider = cozystack

  config {
    namespace = "tenant-operations"
  }
}
