# Reads the outputs for this run only: they reach neither the plan nor the state.
ephemeral "cozystack_mariadb" "blog" {
  name      = "blog"
  namespace = "tenant-root"
}
