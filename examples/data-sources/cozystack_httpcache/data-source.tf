data "cozystack_httpcache" "edge" {
  name      = "edge"
  namespace = "tenant-root"
}
