list "cozystack_etcd" "all" {
  provider = cozystack

  config {
    namespace = "tenant-platform"
  }
}
