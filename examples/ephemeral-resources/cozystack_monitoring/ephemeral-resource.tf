# Reads the outputs for this run only: they reach neither the plan nor the state.
ephemeral "cozystack_monitoring" "operations" {
  name      = "monitoring"
  namespace = "tenant-operations"
}
