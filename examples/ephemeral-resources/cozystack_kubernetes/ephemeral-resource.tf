# Reads the outputs for this run only: they reach neither the plan nor the state.
ephemeral "cozystack_kubernetes" "production" {
  name      = "production"
  namespace = "tenant-root"
}
