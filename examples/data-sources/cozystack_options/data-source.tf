data "cozystack_options" "storage_classes" {
  name      = "storageclass"
  namespace = "tenant-root"
}
