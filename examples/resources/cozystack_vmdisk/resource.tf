resource "cozystack_vmdisk" "debian" {
  name      = "debian"
  namespace = "tenant-root"

  storage = "20Gi"
  source = {
    http = { url = "https://cloud.debian.org/images/cloud/trixie/latest/debian-13-genericcloud-amd64.qcow2" }
  }
}
