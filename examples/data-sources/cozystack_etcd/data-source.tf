data "cozystack_etcd" "platform" {
  name      = "etcd"
  namespace = "tenant-platform"
}
