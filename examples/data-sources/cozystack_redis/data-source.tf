data "cozystack_redis" "sessions" {
  name      = "sessions"
  namespace = "tenant-root"
}
