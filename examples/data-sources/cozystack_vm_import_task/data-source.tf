data "cozystack_vm_import_task" "billing" {
  name      = "billing"
  namespace = "tenant-root"
}
