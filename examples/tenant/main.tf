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

  metrics_storages = [{
    name                   = "longterm"
    retention_period       = "90d"
    deduplication_interval = "1m"
    storage                = "100Gi"
  }]
}
