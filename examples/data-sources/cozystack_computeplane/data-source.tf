data "cozystack_computeplane" "batch" {
  name      = "computeplane"
  namespace = "tenant-batch"
}
