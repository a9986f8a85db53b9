list "cozystack_seaweedfs" "all" {
  provider = cozystack

  config {
    namespace = "tenant-storage"
  }
}
