variable "vcenter_password" {
  type      = string
  ephemeral = true
}

variable "vcenter_ca" {
  description = "The authority that signed vCenter's certificate, in PEM."
  type        = string
}

resource "cozystack_vm_import_source" "vcenter" {
  name      = "vcenter"
  namespace = "tenant-root"
  type      = "vsphere"
  url       = "https://vcenter.example.org/sdk"

  credentials = {
    username            = "migration@vsphere.local"
    password_wo         = var.vcenter_password
    password_wo_version = "1"
    ca_cert             = var.vcenter_ca
  }
}
