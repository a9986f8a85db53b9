resource "cozystack_mongodb" "catalog" {
  name      = "catalog"
  namespace = "tenant-root"
  version   = "v8"
  size      = "20Gi"

  # Every user needs a role in some database.
  users = {
    app = {}
  }
  databases = {
    products = { roles = { admin = ["app"] } }
  }
}
