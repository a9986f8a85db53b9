list "cozystack_clickhouse" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
