# Reads the outputs for this run only: they reach neither the plan nor the state.
ephemeral "cozystack_rabbitmq" "jobs" {
  name      = "jobs"
  namespace = "tenant-root"
}
