# yaml-language-server: $schema=overrides.schema.json
kind: Postgres
description: A PostgreSQL cluster with a primary and standbys, and its databases and users.
fields:
  version: Major release of PostgreSQL. Raising it stops every instance for the upgrade, and cannot be undone.
  replicas: Number of instances, the primary included.
  external: Whether a load balancer makes the primary reachable from outside the cluster.
  tls: The server's certificate. The server offers TLS either way.
  tls.enabled:
    description: Whether the certificate also covers the external host name. Unset follows `external`.
  tls.required:
    description: Whether connections without TLS are refused. Unset follows `external`.
    threeState: true
    reason: Unset follows external, so false is a request of its own.
  flavor: Which image the servers run. `postgis` adds the PostGIS extensions.
  postgresql: Configuration of the server.
  postgresql.parameters: Settings of `postgresql.conf`, by name. Those that run commands, load libraries or belong to the operator are refused.
  postgresql.sharedPreloadLibraries: Modules that the server loads when it starts. A change restarts the instances.
  autoscaling: Adds and removes standbys as the read load changes. It needs the platform's KEDA package and monitoring.
  autoscaling.enabled: Whether the number of instances follows the load.
  autoscaling.dryRun: Whether the autoscaler is installed but paused, so that `replicas` still decides.
  autoscaling.transition: Pauses the autoscaler like `dry_run`, as the first of two applies that turn autoscaling on for an existing cluster.
  autoscaling.minReplicas: Fewest instances, the primary included. The chart raises it to 2, and above `quorum.max_sync_replicas`.
  autoscaling.maxReplicas: Most instances, the primary included.
  autoscaling.metric: The load to follow. `ReadConnections` counts active sessions on the standbys, and `ReadCPUUtilization` their CPU use in millicores.
  autoscaling.target: Load that each standby should carry, in the unit of `metric`.
  autoscaling.maxReplicationLagSeconds: Replication lag above which the number of instances is held while the primary takes writes. `0` sets no limit.
  autoscaling.serverAddress: URL of the Prometheus-compatible API to read the load from. Empty uses the tenant's monitoring.
  quorum: Synchronous replication. With both numbers at `0`, commits wait for no standby.
  quorum.minSyncReplicas: Fewest standbys that must confirm a commit, even when that blocks writes.
  quorum.maxSyncReplicas: Most standbys that a commit waits for. Less than `replicas`, and at least `min_sync_replicas`.
  users: Roles that can sign in, by name. `postgres` is reserved. Avoid `app`, whose password the operator resets before v1.6.6 and v1.7.2.
  users.*.password:
    replacedBy: Remove it, and read the password from `credentials`. From v1.7 the chart generates each password and ignores this one.
  users.*.createRole: Whether the role may create and manage other roles.
  users.*.bypassRls: Whether row-level security policies do not apply to the role.
  users.*.replication: Whether the role may open replication connections.
  databases.*:
    warnOnRemove:
      title: A database of {object} will be dropped with its data
      text: The database is dropped with all of its data, even while clients are connected.
  databases.*.extensions: Extensions to create in the database, in this order. One that is taken off the list stays installed.
  databases.*.extensions.*:
    quote: ^\w+(-\w+)+$
    reason: The chart pastes the name into SQL, where one with a dash, such as uuid-ossp, needs quotes.
  databases.*.roles.readonly: Names from `users` that may only read. They can read a table that a user creates only after the next update of the application.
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
  bootstrap.backupID: ID of the base backup that recovery starts from. Empty lets the operator choose one.
  bootstrap.newServerName: Folder under `backup.destination_path` that the restored cluster archives to, apart from the one that it recovers from.
  bootstrap.oldName: Name of the cluster that was backed up, with its prefix `postgres-`.
  bootstrap.serverName: Folder of that cluster under `backup.destination_path`, where it differs from `old_name`.
outputs:
  credentials:
    description: >-
      Passwords by user name. Null without users. In a copy that is restored from another database, a generated
      password is null until `bootstrap.enabled` is off, because the server does not have it.
    type: map(string)
    sensitive: true
    when: isSet(spec.users)
    each: users
    value: |
      isSet(spec.?bootstrap.?enabled) && spec.bootstrap.?oldName.orValue('') != release
        && (!isSet(self.?password) || cluster.atLeast('v1.7.0'))
        ? dyn(null) : cluster.secret(release + '-credentials')[key]
    changesWith: [users, bootstrap.enabled, bootstrap.oldName]
    echoes: users.*.password
    # From v1.7 the chart generates 16 letters and digits, but keeps a password that was configured before the upgrade.
    echoesWhen: |
      !cluster.atLeast('v1.7.0') || cel.bind(password, cluster.secret(release + '-credentials')[key],
        password == self.?password.orValue('') || !password.matches('^[A-Za-z0-9]{16}$'))
  endpoints:
    description: Addresses inside the cluster. `host` reaches the primary, and `read_host` the standbys, or the only instance.
    type: object({host = string, read_host = string, port = number})
    value: |
      {
        'host': cluster.host(cluster.service(release + '-rw').metadata.name),
        'read_host': cluster.host(release + (spec.replicas > 1 ? '-ro' : '-r')),
        'port': 5432
      }
    changesWith: [replicas]
    changesWhen: (spec.replicas > 1) != (old.replicas > 1)
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release + '-external-write').status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
  ca_certificate:
    description: PEM certificate of the CA that signs the server's certificate. Null before Cozystack v1.7.
    type: string
    when: cluster.atLeast('v1.7.0')
    value: cluster.secret(release + '.tenant-ca')['ca.crt']
let:
  - name: credentials
    value: >-
      isSet(spec.backup.?s3CredentialsSecret.?name) || isSet(spec.backup.?s3AccessKey)
      && isSet(spec.backup.?s3SecretKey)
  - name: ownBucket
    value: spec.backup.enabled && !spec.backup.useSystemBucket
  - name: archives
    value: ownBucket && credentials && isSet(spec.backup.?destinationPath)
  - name: autoscales
    value: isSet(spec.?autoscaling.?enabled) && !isSet(spec.autoscaling.?dryRun) && !isSet(spec.autoscaling.?transition)
  # The chart's job applies users and databases, and does not run while the cluster is in recovery.
  - name: runsInitJob
    value: "!spec.bootstrap.enabled"
rules:
  - id: user-postgres-reserved
    title: The user name is reserved
    each: users.*
    require: key != 'postgres' || spec.bootstrap.enabled
    message: >-
      "postgres" is the superuser, which the chart does not hand out. Give this one of users another name.
    guards: ["6894994880"]
  - id: parameter-blocked
    title: The chart refuses this parameter
    each: postgresql.parameters.*
    require: >-
      !(key.lowerAscii() in ['archive_command', 'restore_command', 'ssl_passphrase_command',
      'archive_cleanup_command', 'recovery_end_command', 'dynamic_library_path', 'local_preload_libraries',
      'session_preload_libraries', 'shared_preload_libraries'])
    message: >-
      The chart blocks parameters that run commands or load libraries. Remove this one from postgresql.parameters.
    guards: [6f6a9927b8]
  - id: bootstrap-vs-system-bucket
    title: "{object} cannot be restored from the platform's bucket"
    each: bootstrap.enabled
    require: "!(self && spec.backup.useSystemBucket) || cluster.atLeast('v1.6.3')"
    message: >-
      Before Cozystack v1.6.3 the chart refuses bootstrap.enabled together with backup.use_system_bucket. Set
      backup.use_system_bucket to false, and give the credentials of the bucket that holds the backup.
    guards: [967b9c64a8]
  - id: bootstrap-needs-credentials
    title: The backup cannot be read without credentials
    each: bootstrap.enabled
    require: "!self || spec.backup.useSystemBucket || credentials"
    message: >-
      bootstrap.enabled needs backup.s3_credentials_secret.name, or both backup.s3_access_key and
      backup.s3_secret_key.
    guards: [00c7cf3b73]
  - id: size-required
    title: The volumes would have no size
    each: size
    require: self != ''
    message: size must not be empty. Give one, such as "10Gi", or leave it out.
    guards: [b2c793b1ad]
  - id: endpoint-url-unquoted
    title: The chart cannot render this URL
    each: backup.endpointURL
    require: "!(archives || spec.bootstrap.enabled) || isYAMLValue(self)"
    message: >-
      The chart pastes backup.endpoint_url into YAML without quotes, and this value breaks it. Use a plain URL, such
      as "https://s3.example.org".
  - id: backup-without-store
    title: Backups of {object} have nowhere to go
    each: backup.enabled
    require: "!ownBucket || archives"
    message: >-
      backup.enabled alone configures no object store. Unless a BackupClass provides one, set
      backup.destination_path and credentials (backup.s3_credentials_secret.name, or backup.s3_access_key and
      backup.s3_secret_key), or backup.use_system_bucket.
    warn: true
  - id: schedule-without-backup
    title: No backup of {object} will be taken
    each: backup.schedule
    require: self == '' || spec.backup.enabled
    message: backup.schedule does nothing, so no backup is taken. Set backup.enabled = true.
    warn: true
  - id: schedule-vs-system-bucket
    title: No backup of {object} will be taken
    each: backup.schedule
    require: self == '' || !spec.backup.useSystemBucket
    message: >-
      The chart ignores backup.schedule with backup.use_system_bucket, so no backup is taken. Schedule backups with
      a "cozystack_backup_plan".
    warn: true
  - id: schedule-five-fields
    title: Backups will run at the wrong times
    each: backup.schedule
    require: self.startsWith('@') || !self.matches(r'^\s*(\S+\s+){4}\S+\s*$') || cluster.atLeast('v1.6.6', 'v1.7.2')
    message: >-
      Before Cozystack v1.6.6 and v1.7.2, the first field of backup.schedule is read as seconds, so a schedule with
      five fields runs at other times than you expect.
    detail: >-
      'Write "0 ' + self.trim() + '".'
    warn: true
  - id: password-quote
    title: Users and databases will not be set up
    each: users.*.password
    require: spec.bootstrap.enabled || !self.contains("'") || cluster.atLeast('v1.7.0')
    message: >-
      The chart pastes this password into SQL without escaping it, so setting up users and databases fails. Use one
      with no single quote.
    warn: true
  - id: role-member-unknown
    title: A role will not be granted
    each: databases.*.roles
    let:
      - name: strangers
        value: "(self.?admin.orValue([]) + self.?readonly.orValue([])).filter(u, !(u in spec.users))"
    require: spec.bootstrap.enabled || size(strangers) == 0
    message: The chart grants roles only to those in users. Add the others there, or correct their names.
    detail: "'Not in users: ' + strangers.distinct().join(', ') + '.'"
    warn: true
  - id: bootstrap-after-creation
    title: "{object} will not be restored"
    on: update
    each: bootstrap.enabled
    require: "!self || oldSelf"
    message: >-
      bootstrap restores only into a new application. Here it restores nothing, and it stops the chart from applying
      users and databases. To restore this database, use a "cozystack_restore_job".
    notInPlace: Turning `bootstrap.enabled` on restores nothing into an existing database.
  - id: bootstrap-holds-changes
    title: Changes to users and databases will not take effect yet
    on: update
    require: >-
      !(spec.bootstrap.enabled && old.bootstrap.enabled) || spec.users == old.users
      && spec.databases == old.databases
    at: bootstrap.enabled
    message: >-
      While bootstrap.enabled is true, the chart does not apply users and databases. Turning it off applies them,
      and drops the managed ones that they do not list.
  - id: extension-stays
    title: The extension stays installed
    on: update
    each: databases.*
    require: >-
      sets.contains(self.?extensions.orValue([]).map(e, e.replace('"', '')),
      oldSelf.?extensions.orValue([]).map(e, e.replace('"', '')))
    at: extensions
    message: Removing one of extensions leaves it installed. Run DROP EXTENSION to uninstall it.
    notInPlace: An extension that is taken off `extensions` stays installed.
  - id: parameter-fixed
    title: The operator refuses this parameter
    each: postgresql.parameters.*
    # Parameters for which the operator accepts its own value, such as port, are left to it.
    require: >-
      !(key in ['allow_system_table_mods', 'bonjour', 'bonjour_name', 'config_file', 'data_directory', 'data_sync_retry',
      'event_source', 'external_pid_file', 'hba_file', 'ident_file', 'jit_provider', 'primary_conninfo',
      'primary_slot_name', 'promote_trigger_file', 'recovery_min_apply_delay', 'ssl_crl_file', 'ssl_dh_params_file',
      'ssl_ecdh_curve', 'ssl_prefer_server_ciphers', 'stats_temp_directory', 'synchronous_standby_names',
      'temp_tablespaces', 'unix_socket_group', 'unix_socket_permissions']
      || key.startsWith('recovery_target') || key.startsWith('syslog_'))
    message: The operator does not let this parameter be set. Remove it from postgresql.parameters.
    refusedBy: the operator
  - id: wal-level-too-low
    title: The operator refuses this parameter
    each: postgresql.parameters.*
    require: key != 'wal_level' || self in ['replica', 'logical']
    message: The operator needs a write-ahead log that it can archive and replicate. Use "replica" or "logical".
    refusedBy: the operator
  - id: quorum-needs-standbys
    title: The operator refuses this quorum
    each: quorum.maxSyncReplicas
    require: self <= 0 || self < spec.replicas || autoscales
    message: quorum.max_sync_replicas counts standbys, so it must be less than replicas. Lower it, or raise replicas.
    refusedBy: the operator
  - id: quorum-order
    title: The operator refuses this quorum
    each: quorum.minSyncReplicas
    require: self >= 0 && self <= spec.quorum.maxSyncReplicas
    message: quorum.min_sync_replicas must be from 0 to quorum.max_sync_replicas. Set both.
    refusedBy: the operator
  - id: user-name-reserved
    title: The user name is reserved
    each: users.*
    require: "!runsInitJob || !key.startsWith('pg_') && !(key in ['public', 'none'])"
    message: >-
      PostgreSQL reserves "public", "none" and names that start with "pg_", so the job that sets up users and
      databases would fail. Rename the user.
    refusedBy: PostgreSQL
  - id: user-takes-replication-role
    title: The standbys of {object} would stop replicating
    each: users.*
    require: "!runsInitJob || key != 'streaming_replica'"
    message: >-
      The standbys sign in as "streaming_replica", and the chart would reset that role's rights. Rename the user.
    refusedBy: the provider
  - id: user-named-like-role
    title: The user name is taken by a database's role
    each: users.*
    require: >-
      !runsInitJob || !['_admin', '_readonly'].exists(suffix,
      key.endsWith(suffix) && key.substring(0, size(key) - size(suffix)) in spec.databases)
    message: >-
      For each database the chart creates two roles, named after it with "_admin" and "_readonly". A user of that name
      has the role's rights whatever roles says, and listing it there makes the setup fail. Rename the user.
    warn: true
  - id: user-app-reset
    title: The password of this user will stop working
    each: users.*
    require: key != 'app' || cluster.atLeast('v1.6.6', 'v1.7.2')
    message: >-
      Before Cozystack v1.6.6 and v1.7.2, the operator puts a password of its own on the role "app" whenever the
      primary restarts or moves. The one in credentials then fails until the next update. Use another user name.
    warn: true
  - id: database-name-reserved
    title: The database name is reserved
    each: databases.*
    require: "!runsInitJob || !key.startsWith('pg_') && !(key in ['pg', 'postgres', 'template0', 'template1'])"
    message: >-
      The chart cannot manage the built-in databases "postgres", "template0" and "template1", or one named "pg" or
      starting with "pg_". Its job fails, at once or when the entry is removed. Choose another name.
    refusedBy: PostgreSQL
  - id: built-in-database-removed
    title: Every later update of {object} would fail
    on: update
    refuse: true
    each: databases
    let:
      - name: gone
        value: "['postgres', 'template1'].filter(database, database in oldSelf && !(database in self))"
    require: "!runsInitJob || size(gone) == 0 || cluster.atLeast('v1.7.1')"
    message: >-
      The chart would try to drop a built-in database, which PostgreSQL refuses, and its job would fail from then on.
      Keep the entry in databases, with empty roles.
    detail: "'Keep: ' + gone.join(', ') + '.'"
    notInPlace: The databases `postgres` and `template1` cannot be removed from `databases`.
  # What removing a user does depends on the release and on the major version.
  - id: removed-user-stays
    title: A user removed from {object} can still sign in
    on: update
    each: users
    let: &removedUsers
      - name: gone
        value: "runsInitJob ? oldSelf.filter(user, !(user in self)).sort() : []"
      # The chart pastes the name into SQL without quotes when it drops a role.
      - name: needQuotes
        value: >-
          gone.filter(user, !user.matches('^[a-z_][a-z0-9_]*$')
          || user in ['all', 'analyze', 'default', 'group', 'order', 'primary', 'table', 'user'])
    require: size(gone) == 0 || isOlder(spec.version, 'v16') || cluster.atLeast('v1.7.0')
    message: >-
      Before Cozystack v1.7 the chart does not drop roles on PostgreSQL 16 and later, so the user keeps its password
      and rights. To take its access away, first apply a random password for it and take it out of all roles. Remove it
      from users in a second apply.
    detail: "'Not dropped: ' + gone.join(', ') + '.'"
    notInPlace: Before Cozystack v1.7, a user that is removed from `users` can still sign in on PostgreSQL 16 and later. Give it a random password first.
  - id: removed-user-breaks-job
    title: Every later update of {object} would fail
    on: update
    refuse: true
    each: users
    let: *removedUsers
    require: size(needQuotes) == 0 || !isOlder(spec.version, 'v16') || cluster.atLeast('v1.7.0')
    message: >-
      Before Cozystack v1.7 the chart cannot drop a role whose name has a dash, a dot or a capital letter, or is an SQL
      keyword. The user would keep its access, and the chart's job would fail from then on. Keep it in users, with a
      random password and no roles.
    detail: "'Keep: ' + needQuotes.join(', ') + '.'"
  - id: removed-user-dropped
    title: A user of {object} will be dropped
    on: update
    each: users
    let: *removedUsers
    require: size(gone) == size(needQuotes) || !isOlder(spec.version, 'v16') || cluster.atLeast('v1.7.0')
    message: >-
      The role is dropped, and its generated password is lost. If it owns a table or another object in one of
      databases, the update fails and the user keeps its access. Run REASSIGN OWNED in each database first.
    detail: "'Removed: ' + gone.join(', ') + '.'"
  - id: removed-user-orphans-objects
    title: A user of {object} will be dropped
    on: update
    each: users
    let: *removedUsers
    require: size(gone) == 0 || !cluster.atLeast('v1.7.0')
    message: >-
      The role is dropped, and its password is lost. What it owns passes to the role "cozystack:orphaned", and does
      not return to a new user of the same name.
    detail: "'Removed: ' + gone.join(', ') + '.'"
  - id: major-upgrade
    title: "{object} will stop for an upgrade that cannot be undone"
    on: update
    each: version
    require: "!isOlder(oldSelf, self) || isOlder(self, 'v16')"
    message: >-
      A higher version stops every instance while the data is converted, and then copies the standbys anew. Backups of
      the old version do not restore into the new one. Take a backup before this apply and another after it.
    notInPlace: A higher `version` stops every instance during the upgrade, and must be `v16` or later. It cannot be lowered again.
  - id: major-upgrade-too-low
    title: The operator refuses this upgrade
    on: update
    refuse: true
    each: version
    require: "!isOlder(oldSelf, self) || !isOlder(self, 'v16')"
    message: The operator upgrades only to PostgreSQL 16 or later. Set version to "v16" or higher, or keep it.
  - id: restore-still-running
    title: "{object} would come back as an empty database"
    on: update
    guardsData: true
    let: &recovery
      - name: leavesRecovery
        value: old.bootstrap.enabled && !spec.bootstrap.enabled
      - name: restores
        value: cluster.list('backups.cozystack.io/v1alpha1', 'restorejobs')
      # Restore jobs that deleted this database's volume, and that no later restore has made up for.
      - name: unfinished
        value: >-
          cel.bind(jobs, restores.filter(job,
          job.?status.?conditions.orValue([]).exists(c, c.type == 'TargetPurged' && c.message.contains('/' + release + ' '))),
          jobs.filter(job, job.status.phase != 'Succeeded' && !jobs.exists(later, later.status.phase == 'Succeeded'
          && later.metadata.creationTimestamp > job.metadata.creationTimestamp)))
      - name: running
        value: unfinished.exists(job, job.status.phase == 'Running')
      # An instance is ready only once its data is there. That answers for a caller who may not list restores, as on a
      # platform that has no backup controller.
      - name: serving
        value: >-
          cluster.list('v1', 'pods').exists(pod, pod.metadata.?labels[?'cnpg.io/cluster'].orValue('') == release
          && pod.metadata.labels[?'cnpg.io/podRole'].orValue('') == 'instance' && !has(pod.metadata.deletionTimestamp)
          && readyCondition(pod).status == 'True')
    require: "!leavesRecovery || !running || isForbidden(restores) && serving"
    at: bootstrap.enabled
    message: >-
      A restore has deleted the volume of this database and has not finished. Turning bootstrap.enabled off now starts
      an empty database in its place. Keep bootstrap.enabled true until the restore has succeeded. If it is stuck, set
      backup.use_system_bucket and backup.enabled to false, and the same restore goes on.
  - id: restore-never-finished
    title: "{object} may come back as an empty database"
    on: update
    let: *recovery
    require: >-
      !leavesRecovery || running
      || size(unfinished) == 0 && (!old.backup.useSystemBucket || cluster.atLeast('v1.6.3'))
    at: bootstrap.enabled
    message: >-
      A restore deleted the volume of this database and never finished. Unless the database is running again, turning
      bootstrap.enabled off starts an empty one. To get the data back, keep bootstrap.enabled true, and set
      backup.use_system_bucket and backup.enabled to false.
  - {use: version, each: version}
  - {use: volume-never-shrinks, each: size}
  - {use: generated-passwords, each: users.*}
  - {use: secret-key, each: users.*}
  - id: database-name-pasted
    title: Users and databases may not be set up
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
  - {use: quota}
