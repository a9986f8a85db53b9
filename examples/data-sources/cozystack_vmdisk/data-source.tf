data "cozystack_vmdisk" "debian" {
  name      = "debian"
  namespace = "tenant-root"
}
