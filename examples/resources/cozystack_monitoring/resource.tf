resource "cozystack_tenant" "operations" {
  name       = "operations"
  namespace  = "tenant-root"
  monitoring = true
}

# The tenant makes this module. The resource adopts and configures it.
resource "cozystack_monitoring" "operations" {
  name      = "monitoring"
  namespace = cozystack_tenant.operations.status_namespace

  # A list is replaced whole, so it names the default stores that should stay.
  metrics_storages = [
    { name = "shortterm", retention_period = "3d", deduplication_interval = "15s", storage = "10Gi" },
    { name = "longterm", retention_period = "90d", deduplication_interval = "1m", storage = "100Gi" },
  ]
}
