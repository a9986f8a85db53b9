variable "mongodb_password" {
  type      = string
  sensitive = true
}

resource "cozystack_mongodb" "catalog" {
  name      = "catalog"
  namespace = "tenant-root"
  version   = "v8"
  size      = "20Gi" # cannot change later

  # Every user needs a role in some database. A tenant cannot read a generated password, so set one.
  users = {
    shop = { password = var.mongodb_password }
  }
  databases = {
    products = { roles = { admin = ["shop"] } }
  }
}
