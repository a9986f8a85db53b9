list "cozystack_rabbitmq" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
