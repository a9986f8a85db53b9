data "cozystack_vm_import_source" "vcenter" {
  name      = "vcenter"
  namespace = "tenant-root"
}
