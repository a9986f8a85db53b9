resource "cozystack_postgres" "orders" {
  name      = "orders"
  namespace = "tenant-root"
  version   = "v18"
  size      = "20Gi"

  # Passwords that are left out are generated, and appear in `credentials`.
  users = {
    shop    = {}
    analyst = {}
  }
  databases = {
    orders = { roles = { admin = ["shop"], readonly = ["analyst"] } }
  }
}
