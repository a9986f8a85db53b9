# A machine with a system disk and a data disk. The provider connects through KUBECONFIG.

terraform {
  required_providers {
    cozystack = { source = "terraformprovidercozystack/cozystack" }
  }
}

provider "cozystack" {
  namespace = "tenant-root"
}

variable "ssh_keys" {
  description = "Public keys that may sign in."
  type        = list(string)
  default     = []
}

variable "running" {
  type    = bool
  default = true
}

resource "cozystack_vmdisk" "system" {
  name    = "web-system"
  storage = "20Gi"
  source = {
    http = { url = "https://cloud-images.ubuntu.com/noble/current/noble-server-cloudimg-amd64.img" }
  }
}

resource "cozystack_vmdisk" "data" {
  name    = "web-data"
  storage = "100Gi"
}

resource "cozystack_vminstance" "web" {
  name          = "web"
  instance_type = "u1.large"
  run_strategy  = var.running ? "Always" : "Halted"
  disks         = [{ name = cozystack_vmdisk.system.name }, { name = cozystack_vmdisk.data.name }]

  ssh_keys   = var.ssh_keys
  cloud_init = <<-EOT
    #cloud-config
    packages: [nginx]
  EOT

  external       = true
  external_ports = [22, 80]
}

output "web" {
  value = {
    public_address = cozystack_vminstance.web.external_address
    pod_address    = cozystack_vminstance.web.ip_address
    power_state    = cozystack_vminstance.web.power_state
  }
}
