data "cozystack_opensearch" "logs" {
  name      = "logs"
  namespace = "tenant-root"
}
