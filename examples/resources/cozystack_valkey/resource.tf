resource "cozystack_valkey" "sessions" {
  name      = "sessions"
  namespace = "tenant-root"
  version   = "v8"

  replicas = 2
  size     = "2Gi"
}
