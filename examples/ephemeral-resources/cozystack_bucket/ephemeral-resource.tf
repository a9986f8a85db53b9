# Reads the outputs for this run only: they reach neither the plan nor the state.
ephemeral "cozystack_bucket" "assets" {
  name      = "assets"
  namespace = "tenant-root"
}
