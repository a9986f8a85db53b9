list "cozystack_openbao" "all" {
  provider = cozystack

  config {
    namespace = "tenant-root"
  }
}
