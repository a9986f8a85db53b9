data "cozystack_kubernetes" "production" {
  name      = "production"
  namespace = "tenant-root"
}
