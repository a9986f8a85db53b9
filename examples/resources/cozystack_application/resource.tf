variable "console_password" {
  type      = string
  sensitive = true
  ephemeral = true
}

# A kind from your own catalog. The keys are those of its chart.
resource "cozystack_application" "game" {
  kind      = "Minecraft"
  name      = "game"
  namespace = "tenant-root"

  spec = jsonencode({ players = 40 })

  spec_wo         = jsonencode({ console = { password = var.console_password } })
  spec_wo_version = 1

  deletion_protection = true
}
