data "cozystack_kubernetes_nodes" "workers" {
  name      = "staging-workers"
  namespace = "tenant-root"
}
