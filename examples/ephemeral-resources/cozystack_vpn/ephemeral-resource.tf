# Reads the outputs for this run only: they reach neither the plan nor the state.
ephemeral "cozystack_vpn" "office" {
  name      = "office"
  namespace = "tenant-root"
}
