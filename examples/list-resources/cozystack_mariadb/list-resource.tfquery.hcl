list "cozystack_mariadb" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
