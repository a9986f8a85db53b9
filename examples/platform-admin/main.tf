# Tenants, quotas, modules and a package, as a cluster admin. The provider connects through KUBECONFIG.

terraform {
  required_providers {
    cozystack = { source = "terraformprovidercozystack/cozystack" }
  }
}

resource "cozystack_tenant" "retail" {
  name      = "retail"
  namespace = "tenant-root"

  etcd      = true
  ingress   = true
  seaweedfs = true

  resource_quotas = { cpu = "64", memory = "256Gi", storage = "2Ti" }
}

resource "cozystack_tenant" "team" {
  for_each = toset(["search", "checkout"])

  name      = each.key
  namespace = cozystack_tenant.retail.status_namespace

  resource_quotas = { cpu = "16", memory = "64Gi", storage = "500Gi" }
}

resource "cozystack_ingress" "retail" {
  name      = "ingress"
  namespace = cozystack_tenant.retail.status_namespace
  replicas  = 3
}

resource "cozystack_package_source" "catalog" {
  name       = "example.catalog"
  source_ref = { kind = "GitRepository", name = "catalog", namespace = "cozy-system", path = "packages" }

  variants = [{
    name       = "default"
    components = [{ name = "operator", path = "system/operator", install = { namespace = "example-system" } }]
  }]
}

resource "cozystack_package" "catalog" {
  name       = cozystack_package_source.catalog.name
  components = jsonencode({ operator = { values = { replicas = 2 } } })
}

output "team_namespaces" {
  value = { for name, tenant in cozystack_tenant.team : name => tenant.status_namespace }
}

output "ingress_address" {
  value = cozystack_ingress.retail.external_address
}
