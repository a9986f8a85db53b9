resource "cozystack_vpn" "office" {
  name      = "office"
  namespace = "tenant-root"

  users = {
    alice = {}
    bob   = {}
  }
}
