data "cozystack_bucket" "assets" {
  name      = "assets"
  namespace = "tenant-root"
}
