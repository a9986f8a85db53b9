# yaml-language-server: $schema=../overrides.schema.json
kind: VMImportTask.forklift.cozystack.io
typeName: vm_import_task
description: >-
  Copies virtual machines from a `cozystack_vm_import_source` once, when it is created, which can take hours. Each
  becomes a halted VMInstance with its VMDisks. Those stay when the task is destroyed, and you can import them into
  Terraform. A task cannot be edited, and overwrites no machine.
object:
  emptyIsUnset: true
  required: [sourceRef.name]
  oneShot: true
  done: status.phase == 'Succeeded'
  failed: status.phase == 'Failed'
  progress: >-
    (isSet(status.?phase) ? status.phase : 'Not started') + (isSet(status.?message) ? ': ' + status.message : '')
    + status.?vms.orValue([]).map(vm, '; ' + vm.id + ' is at ' + string(vm.?progress.orValue(0)) + '%'
    + (isSet(vm.?message) ? ' (' + vm.message + ')' : '')).join()
  waitTimeout: 24h
fields:
  sourceRef: {description: "The `cozystack_vm_import_source` to copy from, in the same namespace.", replace: false, reason: &once "An edit is refused, since a replacement would import again."}
  sourceRef.name: Name of the source.
  storageClass:
    description: >-
      Storage class of the new disks. It must bind volumes at once: with `WaitForFirstConsumer` the import never ends.
      Unset is the cluster's default class.
    replace: false
    reason: *once
  vms: {description: The machines to copy., replace: false, reason: *once}
  vms.*.id: The machine's identifier in vCenter, such as `vm-1234`.
  vms.*.name: Name of the VMInstance to create. Unset lets Cozystack choose one.
  vms.*.instanceType: Instance type of the new machine. Unset gives it the CPUs and memory of the original.
  vms.*.instanceProfile: Instance profile of the new machine, which suits its devices to the guest's operating system.
rules:
  - id: name-length
    require: size(name) <= 63
    subject: name
    title: The name of {object} is too long
    message: Use at most 63 characters for name.
  - id: source-missing
    on: create
    require: cluster.find('forklift.cozystack.io', 'VMImportSource', spec.sourceRef.name).hasValue()
    at: sourceRef
    title: The source of {object} does not exist
    message: No import source has this source_ref.name. If this configuration creates it, refer to the name attribute of its resource.
    warn: true
  - id: machine-exists
    on: create
    each: vms.*.name
    require: self == '' || !cluster.find('', 'VMInstance', self).hasValue()
    title: "{object} cannot create a machine that exists"
    message: An import overwrites no machine, so the task would fail. Choose another name, or remove this item if it was imported before.
  - id: import-aborted
    on: destroy
    require: cluster.find('forklift.cozystack.io', 'VMImportTask', name).optMap(task, task.?status.?phase.orValue('') in ['Succeeded', 'Failed']).orValue(true)
    title: Destroying {object} aborts the import
    message: The task has not finished. If an apply only timed out waiting for it, untaint it to let it go on.
outputs:
  phase:
    description: "`Pending`, `Validating`, `Transferring`, `Creating`, `Succeeded` or `Failed`. The last two are final."
    type: string
    optional: true
    value: status.?phase
  message:
    description: What Cozystack says about the phase, such as why the task failed.
    type: string
    optional: true
    value: status.?message
  machines:
    description: >-
      By the machine's `id`, the name of the VMInstance that was created, and those of its VMDisks in the original's order.
    type: map(object({vm_instance = string, disks = list(string)}))
    optional: true
    value: >-
      status.?vms.orValue([]).transformMapEntry(index, vm, isSet(vm.?vmInstance),
      {vm.id: {'vm_instance': dyn(vm.vmInstance), 'disks': vm.?disks.orValue([])}})
