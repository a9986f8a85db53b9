resource "cozystack_application" "shop_kafka_events" {
  kind      = "Kafka"
  name      = "events"
  namespace = cozystack_tenant.shop.status_namespace

  spec = jsonencode({
    topics = [
      {
        name       = "a"
        partitions = 1
      },
    ]
  })
}

resource "cozystack_postgres" "shop_db" {
  name      = "db"
  namespace = cozystack_tenant.shop.status_namespace

  size = "20Gi"

  users = {
    "app.rw" = {}
  }
}

resource "cozystack_redis" "shop_a_b" {
  name      = "a--b"
  namespace = cozystack_tenant.shop.status_namespace

  storage_class = "$${x}"
}

resource "cozystack_redis" "shop_a_b_2" {
  name      = "a-b"
  namespace = cozystack_tenant.shop.status_namespace
}
