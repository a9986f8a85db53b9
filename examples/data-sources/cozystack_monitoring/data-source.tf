data "cozystack_monitoring" "operations" {
  name      = "monitoring"
  namespace = "tenant-operations"
}
