data "cozystack_bootbox" "lab" {
  name      = "bootbox"
  namespace = "tenant-root"
}
