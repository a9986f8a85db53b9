resource "cozystack_vpc" "internal" {
  name      = "internal"
  namespace = local.namespace
  subnets   = [{ name = "machines", cidr = "172.16.0.0/24" }]
}

resource "cozystack_vmdisk" "builder" {
  name      = "builder"
  namespace = local.namespace
  storage   = "40Gi"
  source = {
    http = { url = "https://cloud-images.ubuntu.com/noble/current/noble-server-cloudimg-amd64.img" }
  }
}

resource "cozystack_vminstance" "builder" {
  name      = "builder"
  namespace = local.namespace

  instance_type = "u1.large"
  disks         = [{ name = cozystack_vmdisk.builder.name }]
  networks      = [{ name = cozystack_vpc.internal.subnet_ids["machines"] }]
}
