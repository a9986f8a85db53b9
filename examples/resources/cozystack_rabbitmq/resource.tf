resource "cozystack_rabbitmq" "jobs" {
  name      = "jobs"
  namespace = "tenant-root"
  version   = "v4.2"

  users = {
    worker = {}
  }
  vhosts = {
    jobs = { roles = { admin = ["worker"] } }
  }
}
