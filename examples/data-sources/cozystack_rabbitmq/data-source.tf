data "cozystack_rabbitmq" "jobs" {
  name      = "jobs"
  namespace = "tenant-root"
}
