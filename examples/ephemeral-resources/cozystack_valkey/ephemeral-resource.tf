# Reads the outputs for this run only: they reach neither the plan nor the state.
ephemeral "cozystack_valkey" "sessions" {
  name      = "sessions"
  namespace = "tenant-root"
}
