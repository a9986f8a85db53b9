# Reads the outputs for this run only: they reach neither the plan nor the state.
ephemeral "cozystack_clickhouse" "events" {
  name      = "events"
  namespace = "tenant-root"
}
