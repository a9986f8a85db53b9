data "cozystack_vminstance" "bastion" {
  name      = "bastion"
  namespace = "tenant-root"
}
