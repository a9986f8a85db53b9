list "cozystack_postgres" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
