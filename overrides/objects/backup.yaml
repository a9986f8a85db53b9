# yaml-language-server: $schema=../overrides.schema.json
kind: Backup.backups.cozystack.io
description: >-
  The record of one backup. Creating the resource takes no backup: `cozystack_backup_job` does. It is there for state
  that already holds one. **Destroying the backup of a virtual machine or disk erases its data**.
writeAccess: Only a cluster admin and the backup drivers may write a Backup. Take one with cozystack_backup_job.
object:
  # A record that no driver made never gets a phase.
  done: status.?phase.orValue('Ready') == 'Ready'
  failed: status.phase == 'Failed'
  progress: status.?phase.orValue('')
  jsonSpec: true
  emptyIsUnset: true
  required: [planRef.name]
  listing:
    typeName: backups
    description: The backups of a namespace, newest first.
    newest: spec.takenAt
    filters:
      application_kind: {description: Only those of applications of this kind., value: spec.applicationRef.kind}
      application_name: {description: Only those of the application of this name., value: spec.applicationRef.name}
      plan_name: {description: Only those that this backup plan took., value: "spec.?planRef.?name.orValue('')"}
      phase: {description: "Only those in this phase, such as `Ready`.", value: "status.?phase.orValue('')"}
fields:
  applicationRef: The application that was backed up.
  strategyRef: The strategy that took the backup, and that restores it.
  takenAt: When the backup was taken, in RFC 3339.
  driverMetadata: What the driver noted to find the data again.
rules:
  - id: backup-erased
    on: destroy
    require: "!isSet(spec.?driverMetadata[?'velero.io/backup-name'])"
    message: >-
      Destroying this backup erases its data from the storage, for good. To keep it, take the resource out of state
      with a "removed" block instead.
  - id: backup-forgotten
    on: destroy
    require: isSet(spec.?driverMetadata[?'velero.io/backup-name'])
    message: Destroying this backup leaves its archive in the storage, but no restore job can name it any more.
outputs:
  phase:
    description: "`Pending`, `Ready` or `Failed`. Only a backup that is `Ready` can be restored."
    type: string
    optional: true
    value: status.?phase
  artifact_uri:
    description: Where the data is stored, if the driver says.
    type: string
    optional: true
    value: status.?artifact.?uri
  size_bytes:
    description: Size of the data, if the driver says.
    type: number
    optional: true
    value: status.?artifact.?sizeBytes
