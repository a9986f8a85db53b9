variable "ssh_public_key" {
  type = string
}

resource "cozystack_vmdisk" "bastion" {
  name      = "bastion"
  namespace = "tenant-root"
  storage   = "20Gi"
  source = {
    http = { url = "https://cloud-images.ubuntu.com/noble/current/noble-server-cloudimg-amd64.img" }
  }
}

resource "cozystack_vminstance" "bastion" {
  name      = "bastion"
  namespace = "tenant-root"

  instance_type    = "u1.medium"
  instance_profile = "ubuntu"
  disks            = [{ name = cozystack_vmdisk.bastion.name }]

  external       = true
  external_ports = [22]
  ssh_keys       = [var.ssh_public_key]
}
