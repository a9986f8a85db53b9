# Reads the outputs for this run only: they reach neither the plan nor the state.
ephemeral "cozystack_mongodb" "catalog" {
  name      = "catalog"
  namespace = "tenant-root"
}
