data "cozystack_vpn" "office" {
  name      = "office"
  namespace = "tenant-root"
}
