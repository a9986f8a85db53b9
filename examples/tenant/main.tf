# A whole tenant in one apply. The provider connects through KUBECONFIG.

terraform {
  required_providers {
    cozystack  = { source = "terraformprovidercozystack/cozystack" }
    kubernetes = { source = "hashicorp/kubernetes", version = "~> 3.1" }
  }
}

resource "cozystack_tenant" "shop" {
  name      = "shop"
  namespace = "tenant-root"

  etcd       = true
  ingress    = true
  monitoring = true
  seaweedfs  = true
}

locals {
  namespace = cozystack_tenant.shop.status_namespace
}

# The tenant makes this module. The resource adopts and configures it.
resource "cozystack_monitoring" "shop" {
  name      = "monitoring"
  namespace = local.namespace

  # A list is replaced whole, so it names the default stores that should stay.
  metrics_storages = [
    { name = "shortterm", retention_period = "3d", deduplication_interval = "15s", storage = "10Gi" },
    { name = "longterm", retention_period = "90d", deduplication_interval = "1m", storage = "100Gi" },
  ]
}
