# yaml-language-server: $schema=../overrides.schema.json
kind: BackupJob.backups.cozystack.io
typeName: backup_job
description: >-
  Takes one backup of an application, when it is created. A job cannot be edited: give it a new name to take another
  backup. Destroying it keeps the backup.
object:
  jsonSpec: true
  emptyIsUnset: true
  required: [planRef.name]
  oneShot: true
  # Not every driver sets a Ready condition. Drivers allow themselves 45 minutes.
  done: status.phase == 'Succeeded'
  failed: status.phase == 'Failed'
  progress: >-
    status.?phase.orValue('Not started')
    + [status.?message.orValue(''), readyCondition(object).message].filter(text, text != '').distinct().map(text, ': ' + text).join()
  waitTimeout: 50m
fields:
  backupClassName:
    replace: false
    reason: An edit is refused, since a job of the same name would report the old backup.
rules:
  - id: name-length
    require: size(name) <= 63
    subject: name
    message: name becomes the value of a label, so the job would fail. Use at most 63 characters.
  - id: backup-exists
    on: create
    require: "!cluster.find('backups.cozystack.io', 'Backup', name).hasValue()"
    subject: name
    message: >-
      A backup of this name exists, and a new job would report it as its own without taking one. Choose another name.
  - {use: backup-target, on: create}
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
  backup_name:
    description: Name of the backup that the job took, for a `cozystack_restore_job`. Null until it has succeeded.
    type: string
    optional: true
    value: status.?backupRef.?name
