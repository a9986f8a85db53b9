# `data` is stored in the state. The ephemeral resource of the same name keeps it out.
data "cozystack_tenant_secret" "orders" {
  name      = "postgres-orders-credentials"
  namespace = "tenant-root"
}
