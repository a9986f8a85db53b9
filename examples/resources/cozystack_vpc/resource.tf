resource "cozystack_vpc" "internal" {
  name      = "internal"
  namespace = "tenant-root"

  subnets = [
    { name = "apps", cidr = "172.16.0.0/24" },
    { name = "data", cidr = "172.16.1.0/24" },
  ]
}
