# Reads the outputs for this run only: they reach neither the plan nor the state.
ephemeral "cozystack_harbor" "registry" {
  name      = "registry"
  namespace = "tenant-root"
}
