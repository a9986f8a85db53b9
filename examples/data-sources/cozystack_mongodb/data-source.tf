data "cozystack_mongodb" "catalog" {
  name      = "catalog"
  namespace = "tenant-root"
}
