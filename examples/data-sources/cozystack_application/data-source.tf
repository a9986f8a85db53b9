data "cozystack_application" "game" {
  kind      = "Minecraft"
  name      = "game"
  namespace = "tenant-root"
}

output "players" {
  value = jsondecode(data.cozystack_application.game.spec).players
}
