# Reads the outputs for this run only: they reach neither the plan nor the state.
ephemeral "cozystack_opensearch" "logs" {
  name      = "logs"
  namespace = "tenant-root"
}
