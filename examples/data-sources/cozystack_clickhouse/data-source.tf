data "cozystack_clickhouse" "events" {
  name      = "events"
  namespace = "tenant-root"
}
