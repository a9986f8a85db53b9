variable "nats_password" {
  type      = string
  sensitive = true
}

resource "cozystack_nats" "bus" {
  name      = "bus"
  namespace = "tenant-root"

  replicas  = 3
  jetstream = { enabled = true, size = "20Gi" } # neither can change later

  # Entries of `users` get no JetStream, so this defines an account that has it.
  config = {
    merge = jsonencode({
      accounts = {
        shop = {
          jetstream = "enabled"
          users     = [{ user = "shop", password = var.nats_password }]
        }
      }
    })
  }
}
