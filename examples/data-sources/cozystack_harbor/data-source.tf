data "cozystack_harbor" "registry" {
  name      = "registry"
  namespace = "tenant-root"
}
