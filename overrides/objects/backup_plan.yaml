# yaml-language-server: $schema=../overrides.schema.json
kind: Plan.backups.cozystack.io
typeName: backup_plan
description: >-
  Backs up an application on a schedule. Destroying the plan removes its jobs and keeps their backups.
  How long backups are kept is up to the strategy that the class binds. `cozystack_backup_jobs` shows how its jobs ended.
object:
  adopted: true
  emptyIsUnset: true
fields:
  schedule: When backups are taken.
  schedule.cron: >-
    Five fields such as `0 2 * * *`, or a shorthand such as `@daily`. Start with `CRON_TZ=Europe/Berlin ` to name a
    time zone. At most one job starts in five minutes.
  schedule.type: The type of schedule. Cozystack ignores it, and reads `cron` in any case.
let:
  - name: fault
    value: cronFault(spec.schedule.?cron.orValue(''))
  - name: lastJob
    value: >-
      oldestFirst(cluster.list('backups.cozystack.io/v1alpha1', 'backupjobs')
      .filter(job, job.spec.?planRef.?name.orValue('') == name && job.?status.?phase.orValue('') in ['Succeeded', 'Failed'])).last()
rules:
  - id: cron-never-fires
    require: fault == ''
    at: schedule.cron
    title: "{object} would never take a backup"
    message: >-
      Cozystack would store this schedule.cron and never take a backup on it. Write five fields, such as
      "0 2 * * *", or a shorthand such as "@daily".
    detail: "'The cause: ' + fault + '.'"
  # A job is named <plan>-<8 digits>, and that becomes the value of a label.
  - id: name-length
    require: size(name) <= 54
    subject: name
    title: The name of {object} is too long
    message: name is too long for the jobs that the plan makes, which would all fail. Use at most 54 characters.
  - id: name-length-for-pods
    require: >-
      size(name) <= 47 || size(name) > 54 || spec.applicationRef.kind != 'ClickHouse'
      && !cluster.find('backups.cozystack.io', 'BackupClass', spec.backupClassName).?spec.?strategies.orValue([])
      .exists(s, s.application.kind == spec.applicationRef.kind && s.strategyRef.kind in ['Job', 'Altinity'])
    subject: name
    title: The name of {object} may be too long
    message: name is too long for a strategy that runs a pod, as the one for ClickHouse does. Use at most 47 characters.
    warn: true
  - use: backup-target
  # A Plan has no status. Only its jobs show a failure.
  - id: last-backup-failed
    require: lastJob.?status.?phase.orValue('') != 'Failed'
    subject: name
    title: The last backup of {object} failed
    message: The application has no backup from that run. Correct the cause, and the next run clears this warning.
    detail: "'The job ' + lastJob.value().metadata.name + ' says: ' + lastJob.value().status.?message.orValue('nothing')"
    warn: true
