resource "cozystack_tenant" "acme" {
  name      = "acme"
  namespace = "tenant-root"

  etcd            = true
  ingress         = true
  resource_quotas = { cpu = "32", memory = "128Gi" }
}

# The tenant's applications go in this namespace.
output "acme_namespace" {
  value = cozystack_tenant.acme.status_namespace
}
