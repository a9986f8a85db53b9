# yaml-language-server: $schema=overrides.schema.json
kind: Postgres
description: A PostgreSQL cluster with a primary and standbys, and its databases and users.
fields:
  version: Major release of PostgreSQL.
  replicas: Number of instances, the primary included.
  external: Whether a load balancer makes the primary reachable from outside the cluster.
  tls: The server's certificate. The server offers TLS either way.
  tls.enabled:
    description: Whether the certificate also covers the external host name. Unset follows `external`.
  postgresql: Configuration of the server.
  postgresql.parameters: Settings of `postgresql.conf`, by name. Those that run commands or load libraries are refused.
  quorum: Synchronous replication. With both numbers at `0`, commits wait for no standby.
  quorum.minSyncReplicas: Fewest standbys that must confirm a commit, even when that blocks writes.
  quorum.maxSyncReplicas: Most standbys that a commit waits for. Less than `replicas`.
  users: Roles that can sign in, by name. `postgres` is reserved.
  users.*:
    warnOnRemove: The role is dropped and its generated password is lost. What it owns passes to `postgres`.
  users.*.replication: Whether the role may open replication connections.
  databases.*:
    warnOnRemove: The database is dropped by force, with all of its data.
  databases.*.extensions: Extensions to create in the database. One that is taken off the list stays installed.
  databases.*.roles:
    description: Who may use the database.
    fill: {}
    reason: The chart fails to render without the key.
  backup.enabled: Whether the write-ahead log is archived and backups can be taken.
  backup.schedule: When base backups run, as a cron expression with a leading field for seconds. Empty schedules none, and so does `use_system_bucket`.
  backup.destinationPath:
    replacedBy: &backupPlan Use a `cozystack_backup_plan` with the class `cozy-default`, and set `backup.use_system_bucket`.
  backup.endpointURL: {replacedBy: *backupPlan}
  backup.endpointCA: {replacedBy: *backupPlan}
  backup.s3AccessKey: {replacedBy: *backupPlan}
  backup.s3SecretKey: {replacedBy: *backupPlan}
  backup.s3CredentialsSecret: {replacedBy: *backupPlan}
  bootstrap: Starts a new cluster from a backup in the storage that `backup` names. It has no effect on existing data.
  bootstrap.enabled: Whether the cluster starts from a backup. While this is on, `users` and `databases` are not applied.
  bootstrap.oldName: Name of the cluster that was backed up, with its prefix `postgres-`.
  bootstrap.serverName: Folder of that cluster under `backup.destination_path`, where it differs from `old_name`.
outputs:
  credentials:
    description: Passwords by user name. Null without users. The server does not get them while `bootstrap.enabled` is on.
    type: map(string)
    sensitive: true
    when: isSet(spec.users)
    value: |
      cel.bind(passwords, cluster.secret(release + '-credentials'), spec.users.transformMap(user, settings, passwords[user]))
    changesWith: [users]
    echoes: users.*.password
  endpoints:
    description: Addresses inside the cluster. `host` reaches the primary, and `read_host` the standbys.
    type: object({host = string, read_host = string, port = number})
    value: |
      {
        'host': cluster.host(cluster.service(release + '-rw').metadata.name),
        'read_host': cluster.host(release + '-ro'),
        'port': 5432
      }
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release + '-external-write').status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
let:
  - name: credentials
    value: >-
      isSet(spec.backup.?s3CredentialsSecret.?name) || isSet(spec.backup.?s3AccessKey)
      && isSet(spec.backup.?s3SecretKey)
  - name: ownBucket
    value: spec.backup.enabled && !spec.backup.useSystemBucket
  - name: archives
    value: ownBucket && credentials && isSet(spec.backup.?destinationPath)
rules:
  - id: user-postgres-reserved
    each: users.*
    require: key != 'postgres' || spec.bootstrap.enabled
    message: >-
      "postgres" is the superuser, which the chart does not hand out. Give this one of users another name.
    guards: ["6894994880"]
  - id: parameter-blocked
    each: postgresql.parameters.*
    require: >-
      !(key.lowerAscii() in ['archive_command', 'restore_command', 'ssl_passphrase_command',
      'archive_cleanup_command', 'recovery_end_command', 'dynamic_library_path', 'local_preload_libraries',
      'session_preload_libraries', 'shared_preload_libraries'])
    message: >-
      The chart blocks parameters that run commands or load libraries. Remove this one from postgresql.parameters.
    guards: [6f6a9927b8]
  - id: bootstrap-vs-system-bucket
    each: bootstrap.enabled
    require: "!(self && spec.backup.useSystemBucket)"
    message: >-
      bootstrap.enabled cannot restore from the bucket of the platform. Turn backup.use_system_bucket off and give
      the credentials of the bucket, or restore with a RestoreJob.
    guards: [967b9c64a8]
  - id: bootstrap-needs-credentials
    each: bootstrap.enabled
    require: "!self || spec.backup.useSystemBucket || credentials"
    message: >-
      bootstrap.enabled needs backup.s3_credentials_secret.name, or both backup.s3_access_key and
      backup.s3_secret_key.
    guards: [00c7cf3b73]
  - id: size-required
    each: size
    require: self != ''
    message: size must not be empty. Give one, such as "10Gi", or leave it out.
    guards: [b2c793b1ad]
  - id: endpoint-url-unquoted
    each: backup.endpointURL
    require: "!(archives || spec.bootstrap.enabled) || isYAMLValue(self)"
    message: >-
      The chart pastes backup.endpoint_url into YAML without quotes, and this value breaks it. Use a plain URL, such
      as "https://s3.example.org".
  - id: backup-without-store
    each: backup.enabled
    require: "!ownBucket || archives"
    message: >-
      backup.enabled alone configures no object store. Unless a BackupClass provides one, set
      backup.destination_path and credentials (backup.s3_credentials_secret.name, or backup.s3_access_key and
      backup.s3_secret_key), or backup.use_system_bucket.
    warn: true
  - id: schedule-without-backup
    each: backup.schedule
    require: self == '' || spec.backup.enabled
    message: backup.schedule does nothing, so no backup is taken. Set backup.enabled = true.
    warn: true
  - id: schedule-vs-system-bucket
    each: backup.schedule
    require: self == '' || !spec.backup.useSystemBucket
    message: >-
      The chart ignores backup.schedule with backup.use_system_bucket, so no backup is taken. Schedule backups with
      a backups.cozystack.io Plan.
    warn: true
  - id: schedule-five-fields
    each: backup.schedule
    require: self.startsWith('@') || !self.matches(r'^\s*(\S+\s+){4}\S+\s*$')
    message: backup.schedule has six fields, with the seconds first, so a five-field one does not run when you expect.
    detail: >-
      'Write "0 ' + self.trim() + '".'
    warn: true
  - id: password-quote
    each: users.*.password
    require: spec.bootstrap.enabled || !self.contains("'")
    message: >-
      The chart pastes this password into SQL without escaping it, so setting up users and databases fails. Use one
      with no single quote.
    warn: true
  - id: role-member-unknown
    each: databases.*.roles
    let:
      - name: strangers
        value: "(self.?admin.orValue([]) + self.?readonly.orValue([])).filter(u, !(u in spec.users))"
    require: spec.bootstrap.enabled || size(strangers) == 0
    message: The chart grants roles only to those in users. Add the others there, or correct their names.
    detail: "'Not in users: ' + strangers.distinct().join(', ') + '.'"
    warn: true
  - id: bootstrap-after-creation
    on: update
    each: bootstrap.enabled
    require: "!self || oldSelf"
    message: >-
      bootstrap restores only into a new application. Here it restores nothing, and it stops the chart from applying
      users and databases.
  - id: bootstrap-holds-changes
    on: update
    require: >-
      !(spec.bootstrap.enabled && old.bootstrap.enabled) || spec.users == old.users
      && spec.databases == old.databases
    at: bootstrap.enabled
    message: >-
      While bootstrap.enabled is true, the chart does not apply users and databases. Turning it off applies them,
      and drops the managed ones that they do not list.
  - id: extension-stays
    on: update
    each: databases.*
    require: sets.contains(self.?extensions.orValue([]), oldSelf.?extensions.orValue([]))
    at: extensions
    message: Removing one of extensions leaves it installed. Run DROP EXTENSION to uninstall it.
  - {use: version, each: version}
  - {use: volume-size, each: size}
  - {use: secret-key, each: users.*}
  - id: database-name-pasted
    each: databases.*
    require: spec.bootstrap.enabled || size(key + '_readonly') <= 63 && !key.matches(r'''[\s"'$`\\]''')
    message: >-
      The chart pastes this name into a script, and names roles after it. Use up to 54 characters with no space, quote,
      backslash or dollar sign, or setting up users and databases fails.
    warn: true
  - use: name-too-long
    let:
      - {name: longest, value: "spec.external ? 63 - size('-external-write') : 50"}
      - {name: why, value: "spec.external ? 'The external Service is named after it, and may have 63 characters.' : 'The operator takes 50 characters, with the prefix.'"}
  - {use: needed, each: [backup, bootstrap, postgresql, postgresql.parameters, quorum, resourcesPreset, size, tls, version]}
  - {use: unquoted, each: storageClass}
  - use: unquoted
    each: [bootstrap.oldName, bootstrap.recoveryTime, bootstrap.serverName]
    when: "spec.bootstrap.enabled"
  - {use: needed, each: [databases, users], when: "!spec.bootstrap.enabled"}
