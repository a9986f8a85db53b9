list "cozystack_computeplane" "all" {
  provider = cozystack

  config {
    namespace = "tenant-batch"
  }
}
