data "cozystack_seaweedfs" "storage" {
  name      = "seaweedfs"
  namespace = "tenant-storage"
}
