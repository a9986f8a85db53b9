list "cozystack_ingress" "all" {
  provider = cozystack

  config {
    namespace = "tenant-web"
  }
}
