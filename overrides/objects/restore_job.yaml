# yaml-language-server: $schema=../overrides.schema.json
kind: RestoreJob.backups.cozystack.io
typeName: restore_job
description: >-
  Restores a backup once, when it is created, and **overwrites the data of its target**. It never runs twice by
  accident: an edit is refused, a time-out only warns, and a job that someone deleted stays in state. Give it a new
  name to restore again. Destroying it undoes nothing.
object:
  emptyIsUnset: true
  required: [backupRef.name]
  flatten: [backupRef.name]
  oneShot: true
  # Not every driver sets a Ready condition. Drivers allow themselves 45 minutes.
  done: status.phase == 'Succeeded'
  failed: status.phase == 'Failed'
  progress: >-
    status.?phase.orValue('Not started')
    + [status.?message.orValue(''), readyCondition(object).message].filter(text, text != '').distinct().map(text, ': ' + text).join()
  waitTimeout: 50m
  timeoutWarns: true
fields:
  backupRef:
    description: Name of the backup to restore, in the same namespace.
    rename: backup_name
    reason: The name that cozystack/cozystack gives it.
  backupRef.name: Name of the backup.
  targetApplicationRef: The application to restore into. **Unset overwrites the application that was backed up**.
  options: >-
    Settings for the backup's driver. Postgres takes `recoveryTime` and `restoreTimeoutSeconds`, and a virtual machine
    `targetNamespace`, `failIfTargetExists`, `keepOriginalPVC` and `keepOriginalIpAndMac`.
let:
  - name: backup
    value: cluster.find('backups.cozystack.io', 'Backup', spec.backupRef.name)
  - name: targetKnown
    value: has(spec.targetApplicationRef) || backup.hasValue()
  - name: target
    value: "has(spec.targetApplicationRef) ? spec.targetApplicationRef : backup.value().spec.applicationRef"
rules:
  - id: name-length
    require: size(name) <= 63
    subject: name
    message: name becomes the value of a label, so the job would fail. Use at most 63 characters.
  - id: backup-name-empty
    require: spec.backupRef.name != ''
    at: backupRef
    message: backup_name must name a backup.
  # It has no condition, so that no unknown value can silence it.
  - id: restore-overwrites
    on: create
    require: "false"
    subject: name
    message: >-
      This restore overwrites its target, and the data that the target has now is lost. The target is
      target_application_ref, or without one the application that the backup was taken from.
    detail: >-
      !targetKnown ? '' : 'It overwrites ' + target.kind + ' ' + target.name
      + (isSet(spec.?options.?targetNamespace) ? ' in ' + spec.options.targetNamespace : '') + '.'
    warn: true
  - id: restore-rewrites-postgres
    on: create
    require: "!targetKnown || target.kind != 'Postgres'"
    subject: name
    message: >-
      A Postgres restore deletes the target's volumes first. It also rewrites the target's bootstrap, backup, databases
      and users, so read the next plan of that Postgres before you apply it.
    warn: true
  - id: backup-missing
    on: create
    require: backup.hasValue()
    at: backupRef
    message: >-
      No backup has this backup_name, and a restore that starts before its backup exists fails for good. If this apply
      takes the backup, use the backup_name of its job, so that the restore waits for it.
    warn: true
  # A restore creates a virtual machine that is missing.
  - id: target-missing
    on: create
    each: targetApplicationRef
    require: self.kind in ['VMInstance', 'VMDisk'] || cluster.find(self.?apiGroup.orValue(''), self.kind, self.name).hasValue()
    message: The application of target_application_ref does not exist. The restore fails unless this apply creates it first.
    warn: true
outputs:
  phase:
    description: "`Pending`, `Running`, `Succeeded` or `Failed`. The last two are final. Null until the job is picked up."
    type: string
    optional: true
    value: status.?phase
  message:
    description: What the platform says about the phase, such as why the job failed.
    type: string
    optional: true
    value: status.?message
  started_at:
    description: When the job started, in RFC 3339.
    type: string
    optional: true
    value: status.?startedAt
  completed_at:
    description: When the job ended, in RFC 3339.
    type: string
    optional: true
    value: status.?completedAt
