# yaml-language-server: $schema=overrides.schema.json
kind: ClickHouse
description: A ClickHouse cluster for analytical queries, with shards, replicas and its own Keeper.
fields:
  version: Release series of ClickHouse.
  resources: CPU and memory of each instance, and of each Keeper too. What is left out comes from the presets.
  replicas: Number of copies of each shard.
  shards: Number of shards. Lowering it loses the data of the shards that go.
  storageClass: Storage class for the data volumes. The chart of v1.6.2 does not apply it, and uses the cluster's default class.
  logStorageSize: Capacity of each instance's log volume.
  logTTL: Days for which the query logs are kept.
  users: Accounts, by user name. The chart adds `backup` itself, and ignores an entry of that name.
  users.*:
    warnOnRemove:
      title: A user of {object} will be removed
      text: The user can no longer sign in, and its generated password is lost.
  users.*.readonly: Whether the user may only run queries that read.
  clickhouseKeeper: ClickHouse Keeper, which coordinates replicated tables.
  clickhouseKeeper.enabled: Whether Keeper runs.
  clickhouseKeeper.resourcesPreset: Named size that gives each Keeper instance its CPU and memory.
  backup.enabled: Whether each instance runs a backup agent.
  backup.useSystemBucket: Whether backups go to the platform's own bucket, so that no S3 settings are needed here. It works from Cozystack v1.6.3.
  backup.schedule: When restic backups run, as a cron expression. They hold only the tables of the database `default`, from one instance. Empty schedules none, and so does `use_system_bucket`.
  backup.endpoint:
    description: URL of the S3 service, for the backup agent.
    replacedBy: &backupPlan Use a `cozystack_backup_plan` with the class `cozy-default`, and from Cozystack v1.6.3 set `backup.use_system_bucket`.
  backup.s3Bucket:
    description: Bucket that holds the backups.
    replacedBy: *backupPlan
  backup.s3PathOverride:
    description: Folder in the bucket to use instead of the release's name, such as that of another cluster whose backups to restore.
    replacedBy: *backupPlan
  backup.s3CredentialsSecret:
    description: Existing Secret that gives the backup agent its bucket and credentials, instead of the settings here.
    replacedBy: *backupPlan
  backup.s3Region: {replacedBy: *backupPlan}
  backup.s3AccessKey: {replacedBy: *backupPlan}
  backup.s3SecretKey: {replacedBy: *backupPlan}
  backup.s3CredentialsSecret.bucketKey:
    description: Key of the Secret that holds the bucket's name.
    sensitive: false
    reason: Names a key of a Secret.
  backup.s3CredentialsSecret.endpointKey:
    description: Key of the Secret that holds the URL of the S3 service.
    sensitive: false
    reason: Names a key of a Secret.
  backup.s3CredentialsSecret.regionKey:
    description: Key of the Secret that holds the region.
    sensitive: false
    reason: Names a key of a Secret.
outputs:
  credentials:
    description: Passwords by user name, with the chart's own user `backup`.
    type: map(string)
    sensitive: true
    each: users
    always: [backup]
    value: cluster.secret(release + '-credentials')[key]
    changesWith: [users]
    echoes: users.*.password
  endpoints:
    description: Address inside the cluster. `port` speaks the native protocol.
    type: object({host = string, port = number, http_port = number})
    value: |
      {'host': cluster.host(cluster.service('chendpoint-' + release).metadata.name), 'port': 9000, 'http_port': 8123}
let:
  - name: ownBucket
    value: spec.backup.enabled && !spec.backup.useSystemBucket
  - name: scheduled
    value: ownBucket && isSet(spec.backup.schedule)
rules:
  - id: backup-inline-fields-required
    title: The backup settings are incomplete
    each: backup
    require: >-
      !ownBucket || isSet(self.?s3CredentialsSecret.?name)
      || !('' in [self.s3Bucket, self.s3Region, self.s3AccessKey, self.s3SecretKey])
    message: >-
      backup.s3_bucket, backup.s3_region, backup.s3_access_key and backup.s3_secret_key must not be empty. Fill them
      in, or set backup.s3_credentials_secret.name or backup.use_system_bucket.
    guards: [8463bb91ea, bf6247a6ec, e10542bef5, e349ec9be5]
  - id: backup-schedule-fields-required
    title: The backup settings are incomplete
    each: backup
    require: >-
      !scheduled
      || !('' in [self.s3AccessKey, self.s3SecretKey, self.resticPassword, self.s3Bucket, self.cleanupStrategy])
    message: >-
      backup.schedule needs backup.s3_access_key, backup.s3_secret_key, backup.restic_password, backup.s3_bucket and
      backup.cleanup_strategy, even with a credentials Secret. Fill them in, or remove the schedule.
    guards: [f24a208407, 9b6457d9ac, 845d3ab585, 5fb383f93c, de0734ac5b]
  - id: path-override-vs-system-bucket
    title: The chart refuses these backup settings
    each: backup
    require: "!(self.enabled && self.useSystemBucket && isSet(self.?s3PathOverride))"
    at: s3PathOverride
    message: >-
      The platform chooses the path in its own bucket. Remove backup.s3_path_override, or turn
      backup.use_system_bucket off.
    guards: [7f1f3cf287]
  - id: backup-unquoted
    title: The chart cannot render a backup credential
    each: backup
    require: "!(scheduled) || [self.s3AccessKey, self.s3SecretKey, self.resticPassword].all(v, isYAMLValue(v))"
    message: >-
      The chart pastes backup.s3_access_key, backup.s3_secret_key and backup.restic_password into YAML without
      quotes, and one of them breaks it. Use values that start with a letter and hold no ": ".
  - id: schedule-misses-shards
    title: Scheduled backups of {object} will miss data
    each: backup.schedule
    require: "!scheduled || spec.shards <= 1"
    message: >-
      The job behind backup.schedule dumps the tables of one instance, so it misses the rows of the other shards. Remove
      backup.schedule, and schedule backups with a "cozystack_backup_plan".
    warn: true
  - id: user-backup-reserved
    title: This user is ignored
    each: users.*
    require: key != 'backup'
    message: >-
      The chart replaces the user "backup" with one of its own, and ignores this entry of users. Choose another
      name.
    warn: true
  - id: fewer-shards
    title: "{object} can lose data"
    on: update
    each: shards
    require: self >= oldSelf
    message: Lowering shards removes the last shards with their data. Move the data to the remaining shards first.
    notInPlace: Lowering `shards` or `replicas` does not move the data of the instances that are removed.
  - {use: volume-size, each: size}
  - {use: volume-size, each: logStorageSize}
  - {use: volume-size, each: clickhouseKeeper.size}
  - id: fewer-replicas
    title: "{object} can lose data"
    on: update
    each: replicas
    require: self >= oldSelf
    message: Lowering replicas deletes the volumes of the removed instances. Copy the rows of tables that are not replicated first.
  - id: keeper-shrinks
    title: Replicated tables of {object} can turn read-only
    on: update
    each: clickhouseKeeper
    require: "!oldSelf.enabled || self.enabled && self.replicas >= oldSelf.replicas"
    message: >-
      Turning clickhouse_keeper off, or lowering its replicas, deletes Keeper instances with their metadata of the
      replicated tables. Those tables turn read-only unless a majority of the instances remains.
  - {use: secret-key, each: users.*}
  - use: name-too-long
    when: scheduled && !cluster.atLeast('v1.7.2')
    let:
      - {name: longest, value: "52 - size('-backup')"}
      - {name: why, value: "'The CronJob of the backups is named after it, and may have 52 characters.'"}
  - id: keeper-name-too-long
    title: Keeper would never start
    require: >-
      !spec.clickhouseKeeper.enabled || size('chk-' + release + '-keeper-deploy-confd-cluster1-0-0') <= 63
      || size(release) > 53 || cluster.atLeast('v1.6.4')
    subject: name
    message: >-
      Before Cozystack v1.6.4, a name of more than 15 characters gives Keeper's pods a volume name that Kubernetes
      refuses. The install succeeds, but replicated tables do not work. Shorten name, or set clickhouse_keeper.enabled
      to false.
    refusedBy: Kubernetes
  - use: name-likely-too-long
    when: "!spec.clickhouseKeeper.enabled && !cluster.atLeast('v1.6.4')"
    let:
      - {name: longest, value: "63 - size('chi--deploy-confd-clickhouse-0-0')"}
      - {name: why, value: "'A volume of each pod is named after it, and may have 63 characters.'"}
  - id: system-bucket-fails
    title: Backups of {object} will fail
    each: backup.useSystemBucket
    require: "!(self && spec.backup.enabled) || cluster.atLeast('v1.6.3')"
    message: >-
      Before Cozystack v1.6.3 the backup agent cannot reach the platform's bucket. Set backup.use_system_bucket to false,
      and name a bucket of your own in backup.s3_credentials_secret.
    warn: true
  - {use: version, each: version}
  - {use: needed, each: [backup, clickhouseKeeper, resourcesPreset, users]}
  - {use: needed, each: clickhouseKeeper.resourcesPreset, when: "spec.clickhouseKeeper.enabled"}
  - {use: unquoted, each: backup.s3Region, when: "scheduled"}
  - {use: quota}
