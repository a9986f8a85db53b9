data "cozystack_info" "support" {
  name      = "info"
  namespace = "tenant-support"
}
