resource "cozystack_rabbitmq" "jobs" {
  name      = "jobs"
  namespace = "tenant-root"
  version   = "v4.2"

  # Before Cozystack v1.6.4, the default preset has too little memory for RabbitMQ 4.
  resources_preset = "c1.small"

  users = {
    worker = {}
  }
  vhosts = {
    jobs = { roles = { admin = ["worker"] } }
  }
}
