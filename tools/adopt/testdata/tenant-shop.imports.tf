# Delete this file after the first apply.

import {
  to = cozystack_application.shop_kafka_events
  id = "Kafka/tenant-shop/events"
}

import {
  to = cozystack_postgres.shop_db
  id = "tenant-shop/db"
}

import {
  to = cozystack_redis.shop_a_b
  id = "tenant-shop/a--b"
}

import {
  to = cozystack_redis.shop_a_b_2
  id = "tenant-shop/a-b"
}
