resource "cozystack_mariadb" "blog" {
  name      = "blog"
  namespace = "tenant-root"
  version   = "v11.8"
  size      = "20Gi"

  users = {
    wordpress = { max_user_connections = 50 }
  }
  databases = {
    wordpress = { roles = { admin = ["wordpress"] } }
  }
}
