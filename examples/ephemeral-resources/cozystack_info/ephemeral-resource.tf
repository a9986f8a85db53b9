# Reads the outputs for this run only: they reach neither the plan nor the state.
ephemeral "cozystack_info" "support" {
  name      = "info"
  namespace = "tenant-support"
}
