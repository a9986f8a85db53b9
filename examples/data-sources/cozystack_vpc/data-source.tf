data "cozystack_vpc" "internal" {
  name      = "internal"
  namespace = "tenant-root"
}
