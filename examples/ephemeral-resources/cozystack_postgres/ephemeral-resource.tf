# Reads the outputs for this run only: they reach neither the plan nor the state.
ephemeral "cozystack_postgres" "orders" {
  name      = "orders"
  namespace = "tenant-root"
}
