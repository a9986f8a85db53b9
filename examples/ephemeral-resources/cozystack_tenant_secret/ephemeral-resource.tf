# Reads the Secret for this run only: it reaches neither the plan nor the state.
ephemeral "cozystack_tenant_secret" "orders" {
  name      = "postgres-orders-credentials"
  namespace = "tenant-root"
}
