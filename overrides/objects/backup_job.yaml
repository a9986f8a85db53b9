# yaml-language-server: $schema=../overrides.schema.json
kind: BackupJob.backups.cozystack.io
typeName: backup_job
description: >-
  Takes one backup of an application when it is created, and waits for it. With `triggers` in place of `name`, it takes
  a new backup whenever one of those values changes. Destroying it keeps the backup.
object:
  jsonSpec: true
  emptyIsUnset: true
  required: [planRef.name]
  # Without the group, the controller panics on the job of a machine or disk, and retries without end.
  sends: {applicationRef.apiGroup: apps.cozystack.io}
  oneShot: true
  # Not every driver sets a Ready condition. The drivers of databases give up after 30 minutes.
  done: status.phase == 'Succeeded'
  failed: status.phase == 'Failed'
  progress: >-
    status.?phase.orValue('Not started')
    + [status.?message.orValue(''), readyCondition(object).message].filter(text, text != '').distinct().map(text, ': ' + text).join()
  waitTimeout: 50m
  listing:
    typeName: backup_jobs
    description: The backup jobs of a namespace, newest first. Only its jobs show whether a backup plan works.
    newest: object.metadata.creationTimestamp
    filters:
      application_kind: {description: Only those for applications of this kind., value: spec.applicationRef.kind}
      application_name: {description: Only those for the application of this name., value: spec.applicationRef.name}
      plan_name: {description: Only those that this backup plan started., value: "spec.?planRef.?name.orValue('')"}
      phase: {description: "Only those in this phase, such as `Failed`.", value: "status.?phase.orValue('')"}
  job:
    notes:
      source-version: majorVersion
    # With its suffix, the name must leave room for the pod of a strategy that runs one.
    namePrefix: >-
      cel.bind(start, spec.applicationRef.name, size(start) > 28 ? start.substring(0, 28) : start)
      + (majorVersion.matches('^v[0-9]+$') ? '-' + majorVersion : '')
    skipReason: >-
      source.hasValue() ? '' : spec.applicationRef.kind + ' ' + spec.applicationRef.name + ' does not exist, so there is nothing to back up.'
let:
  - name: source
    value: cluster.find(spec.applicationRef.?apiGroup.orValue(''), spec.applicationRef.kind, spec.applicationRef.name)
  # The data of a Postgres loads only into the same major version, and a Backup does not record it.
  - name: majorVersion
    value: "spec.applicationRef.kind == 'Postgres' ? string(source.?spec.?version.orValue('')) : ''"
fields:
  backupClassName:
    replace: false
    reason: An edit is refused, since a job of the same name would report the old backup.
rules:
  - id: name-length
    require: size(name) <= 63
    subject: name
    title: The name of {object} is too long
    message: name becomes the value of a label, so the job would fail. Use at most 63 characters.
  - id: backup-exists
    on: create
    guardsData: true
    require: "!cluster.find('backups.cozystack.io', 'Backup', name).hasValue()"
    subject: name
    title: "{object} would take no backup"
    message: >-
      A backup of this name exists, and a new job would report it as its own without taking one. Choose another name, or
      set triggers in place of name to have one generated.
  - {use: backup-target, on: create}
outputs:
  phase:
    description: "`Pending`, `Running`, `Succeeded` or `Failed`. The last two are final. Null until the job is picked up."
    type: string
    optional: true
    value: status.?phase
  message:
    description: What Cozystack says about the phase, such as why the job failed.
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
