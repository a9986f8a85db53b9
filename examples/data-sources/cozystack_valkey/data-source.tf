data "cozystack_valkey" "sessions" {
  name      = "sessions"
  namespace = "tenant-root"
}
