# yaml-language-server: $schema=../overrides.schema.json
kind: Plan.backups.cozystack.io
typeName: backup_plan
description: >-
  Backs up an application on a schedule. Destroying the plan removes its jobs and keeps their backups.
  How long backups are kept is up to the strategy that the class binds.
object:
  adopted: true
  emptyIsUnset: true
fields:
  schedule: When backups are taken.
  schedule.cron: >-
    Five fields such as `0 2 * * *`, or a shorthand such as `@daily`. Start with `CRON_TZ=Europe/Berlin ` to name a
    time zone. At most one job starts in five minutes.
  schedule.type: The sort of schedule. Cozystack ignores it, and reads `cron` in any case.
let:
  - name: fault
    value: cronFault(spec.schedule.?cron.orValue(''))
rules:
  - id: cron-never-fires
    require: fault == ''
    at: schedule.cron
    message: >-
      The platform would store this schedule.cron and never take a backup on it. Write five fields, such as
      "0 2 * * *", or a shorthand such as "@daily".
    detail: "'The cause: ' + fault + '.'"
  # A job is named <plan>-<8 digits>, and that becomes the value of a label.
  - id: name-length
    require: size(name) <= 54
    subject: name
    message: name is too long for the jobs that the plan makes, which would all fail. Use at most 54 characters.
  - id: name-length-for-pods
    require: >-
      size(name) <= 47 || size(name) > 54 || spec.applicationRef.kind != 'ClickHouse'
      && !cluster.find('backups.cozystack.io', 'BackupClass', spec.backupClassName).?spec.?strategies.orValue([])
      .exists(s, s.application.kind == spec.applicationRef.kind && s.strategyRef.kind in ['Job', 'Altinity'])
    subject: name
    message: name is too long for a strategy that runs a pod, as the one for ClickHouse does. Use at most 47 characters.
    warn: true
  - use: backup-target
