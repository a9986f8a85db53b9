# yaml-language-server: $schema=../overrides.schema.json
kind: Backup.backups.cozystack.io
description: >-
  The record of one backup. Creating the resource takes no backup: `cozystack_backup_job` does. The resource exists for
  state that already has one. **Destroying it erases the data** of a virtual machine or disk, and from Cozystack v1.7
  also that of Redis, Valkey, RabbitMQ, Kafka and a MongoDB in the system bucket.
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
let:
  - name: driver
    value: spec.?strategyRef.?kind.orValue('')
  - name: cleanupSkipped
    value: >-
      cluster.find('backups.cozystack.io', 'Backup', name).?metadata.?annotations[?'backups.cozystack.io/skip-artifact-cleanup'].orValue('') == 'true'
  # A Backup does not say whether a MongoDB used the system bucket, nor is it known which release first erases a ClickHouse's.
  - name: mayErase
    value: driver in ['MongoDB', 'Altinity'] && cluster.atLeast('v1.7.0')
  - name: erases
    value: isSet(spec.?driverMetadata[?'velero.io/backup-name']) || driver in ['Redis', 'Rabbitmq', 'Kafka'] && !cleanupSkipped
rules:
  - id: backup-erased
    on: destroy
    require: "!erases"
    title: Destroying {object} erases its data
    message: >-
      Cozystack deletes the backup's data from the storage for good. To keep it, take the resource out of state with a
      "removed" block instead.
  - id: backup-may-be-erased
    on: destroy
    require: "!mayErase || cleanupSkipped"
    title: Destroying {object} may erase its data
    message: >-
      From v1.7, Cozystack may delete the data of such a backup from the storage. To keep it, take the resource out of
      state with a "removed" block instead.
  - id: backup-forgotten
    on: destroy
    require: erases || mayErase && !cleanupSkipped
    title: "{object} can no longer be restored"
    message: Destroying this backup leaves its data in the storage, but no restore job can name it any more.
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
