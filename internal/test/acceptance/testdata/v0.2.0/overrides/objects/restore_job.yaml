kind: RestoreJob.backups.cozystack.io
typeName: restore_job
object:
  emptyIsUnset: true
  required: [backupRef.name]
  flatten: [backupRef.name]
  anyCase: [targetApplicationRef.kind]
  oneShot: true
  done: status.phase == 'Succeeded'
  failed: status.phase == 'Failed'
  progress: readyCondition(object).message
  waitTimeout: 50m
  timeoutWarns: true
rules:
  - id: backup-missing
    on: create
    require: cluster.find('backups.cozystack.io', 'Backup', spec.backupRef.name).hasValue()
    message: No backup has this name.
    warn: true
