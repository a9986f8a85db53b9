# Two machines in a private subnet, behind one public address. The provider connects through KUBECONFIG.

terraform {
  required_providers {
    cozystack = { source = "terraformprovidercozystack/cozystack" }
  }
}

provider "cozystack" {
  namespace = "tenant-root"
}

resource "cozystack_vpc" "shop" {
  name    = "shop"
  subnets = [{ name = "backend", cidr = "172.16.0.0/24" }]
}

resource "cozystack_vmdisk" "web" {
  for_each = toset(["web-a", "web-b"])

  name    = each.key
  storage = "20Gi"
  source = {
    http = { url = "https://cloud-images.ubuntu.com/noble/current/noble-server-cloudimg-amd64.img" }
  }
}

resource "cozystack_vminstance" "web" {
  for_each = cozystack_vmdisk.web

  name     = each.key
  disks    = [{ name = each.value.name }]
  networks = [{ name = cozystack_vpc.shop.subnet_ids["backend"] }]
}

resource "cozystack_tcpbalancer" "front" {
  name     = "front"
  external = true

  http_and_https = {
    endpoints = [for machine in cozystack_vminstance.web : machine.ip_address]
  }

  whitelist_http = true
  whitelist      = ["198.51.100.0/24"]
}

output "public_address" {
  value = cozystack_tcpbalancer.front.external_address
}

output "private_addresses" {
  value = { for name, machine in cozystack_vminstance.web : name => machine.network_addresses }
}
