resource "cozystack_postgres" "orders" {
  name      = "orders"
  namespace = local.namespace
  version   = "v18"
  size      = "20Gi"

  users     = { shop = {} }
  databases = { orders = { roles = { admin = ["shop"] } } }
}

resource "cozystack_redis" "sessions" {
  name      = "sessions"
  namespace = local.namespace
  version   = "v8"
}

resource "cozystack_bucket" "images" {
  name      = "images"
  namespace = local.namespace
  users     = { app = {} }
}

output "postgres_host" {
  value = cozystack_postgres.orders.endpoints.host
}

output "postgres_password" {
  value     = cozystack_postgres.orders.credentials["shop"]
  sensitive = true
}

output "bucket" {
  value     = cozystack_bucket.images.credentials["app"]
  sensitive = true
}
