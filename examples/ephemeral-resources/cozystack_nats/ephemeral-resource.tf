# Reads the outputs for this run only: they reach neither the plan nor the state.
ephemeral "cozystack_nats" "bus" {
  name      = "bus"
  namespace = "tenant-root"
}
