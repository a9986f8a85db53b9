data "cozystack_kafka" "stream" {
  name      = "stream"
  namespace = "tenant-root"
}
