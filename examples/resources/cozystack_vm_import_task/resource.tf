resource "cozystack_vm_import_task" "billing" {
  name          = "billing"
  namespace     = "tenant-root"
  source_ref    = { name = cozystack_vm_import_source.vcenter.name }
  storage_class = "replicated"
  vms           = [{ id = "vm-1234", name = "billing" }]
}
