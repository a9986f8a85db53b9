# yaml-language-server: $schema=overrides.schema.json
kind: MongoDB
description: A MongoDB replica set or sharded cluster, with its users.
fields:
  version: Major release of MongoDB.
  replicas: Number of members of the replica set, when `sharding` is off. Use 1, 2 or an odd number.
  size: Capacity of each member's volume, when `sharding` is off. It cannot change later.
  external: Whether load balancers make the routers, or each member of an unsharded replica set, reachable from outside the cluster.
  sharding: Whether the data is spread over shards instead of kept in one replica set. A change does not move existing data.
  shardingConfig: Shape of the cluster when `sharding` is on.
  shardingConfig.configServers: Number of config servers. Use an odd number from 3 up.
  shardingConfig.configServerSize: Capacity of each config server's volume. It cannot change later.
  shardingConfig.mongos: Number of `mongos` routers.
  shardingConfig.shards: The shards, each a replica set.
  shardingConfig.shards.*.name: Name of the replica set.
  shardingConfig.shards.*.replicas: Number of its members. Use an odd number from 3 up.
  shardingConfig.shards.*.size: Capacity of each member's volume. It cannot change later.
  users: Accounts, by user name. Each needs a role in `databases`. Set each `password`, since a tenant cannot read a generated one. Removing an entry does not drop the account.
  databases: Access to databases, by database name. MongoDB creates a database at its first write.
  databases.*.roles:
    description: Who may use the database.
    fill: {}
    reason: The chart fails to render without the key.
  backup.retentionPolicy: How many scheduled backups are kept, such as `30d` for 30. It counts days only with a daily `schedule`.
  backup.insecureSkipTLSVerify: Whether to accept any certificate from the S3 service.
  bootstrap: Restores a backup from the storage that `backup` names.
  bootstrap.enabled: Whether the backup is restored, over any data that is there. It works from Cozystack v1.6.5.
  bootstrap.backupName: Name of the backup under `backup.destination_path`.
outputs:
  credentials:
    description: >-
      The administrator's account, and a connection string with it. Before Cozystack v1.6.4 it is null until the
      first update of the application.
    type: object({username = string, password = string, uri = string})
    sensitive: true
    optional: true
    awaited: cluster.atLeast('v1.6.4')
    value: |
      cel.bind(admin, cluster.secret(release + '-credentials'),
        admin.password == '' ? dyn(null) : {'username': admin.username, 'password': admin.password, 'uri': admin.uri})
    changesWith: [.]
  endpoints:
    description: Address inside the cluster, of the replica set or of the routers.
    type: object({host = string, port = number})
    value: |
      {'host': cluster.host(cluster.service(release + (isSet(spec.sharding) ? '-mongos' : '-rs0')).metadata.name), 'port': 27017}
    changesWith: [sharding]
  external_address:
    description: Address of the routers' load balancer. Null unless `external` and `sharding` are set.
    type: string
    when: isSet(spec.external) && isSet(spec.sharding)
    value: |
      cel.bind(ingress, cluster.service(release + '-external').status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external, sharding]
  ca_certificate:
    description: PEM certificate of the CA that signs the server's certificate. Null before Cozystack v1.7.
    type: string
    when: cluster.atLeast('v1.7.0')
    value: cluster.secret(release + '.tenant-ca')['ca.crt']
rules:
  - id: user-needs-role
    title: The chart refuses a user with no role
    each: users.*
    let:
      - name: members
        value: counts(spec.databases.transformList(n, database, database.?roles.?admin.orValue([]) + database.?roles.?readonly.orValue([])).flatten())
    require: key in members
    message: Each of users needs a role. List this one in roles.admin or roles.readonly of one of databases.
    guards: [b0d53939a5]
  - id: s3-credentials-required
    title: The backup settings are incomplete
    each: backup
    require: >-
      !(self.enabled && !isSet(self.?useSystemBucket) || spec.bootstrap.enabled)
      || isSet(self.?s3AccessKey) && isSet(self.?s3SecretKey)
    message: backup.enabled and bootstrap.enabled need backup.s3_access_key and backup.s3_secret_key.
    guards: [8e914462c8, 481aa54dbc]
  - id: bootstrap-fields-required
    title: The restore settings are incomplete
    each: bootstrap
    require: >-
      !self.enabled || [self.?backupName, spec.backup.?destinationPath, spec.backup.?endpointURL].all(v, isSet(v))
    message: bootstrap.enabled needs bootstrap.backup_name, backup.destination_path and backup.endpoint_url.
    guards: [12283803a7, 919210dcf8, 7fac56dd6b, 506431adf8, 6d69a0adf2]
  - id: endpoint-url-unquoted
    title: The chart cannot render this URL
    each: backup.endpointURL
    require: "!(spec.backup.enabled || spec.bootstrap.enabled) || isYAMLValue(self)"
    message: >-
      The chart pastes backup.endpoint_url into YAML without quotes, and this value breaks it. Use a plain URL, such
      as "https://s3.example.org".
  - id: restore-overwrites
    title: The data of {object} will be overwritten
    on: update
    each: bootstrap.enabled
    require: "!self || oldSelf || !cluster.atLeast('v1.6.5')"
    message: Turning bootstrap.enabled on restores the backup over the present data. To keep it, restore into a new application.
  - id: sharding-changes
    title: "{object} can lose data"
    on: update
    each: sharding
    require: self == oldSelf
    message: >-
      A change to sharding gives the database other replica sets, and the data is not moved to them. Take a backup
      and restore it into a new application.
    notInPlace: A change to `sharding` does not move the data.
  - id: shard-removed
    title: A shard of {object} will be removed
    on: update
    each: shardingConfig.shards
    let:
      - name: gone
        value: oldSelf.map(s, s.name).filter(n, !self.exists(s, s.name == n))
    require: "!(spec.sharding && old.sharding) || size(gone) == 0"
    message: >-
      Removing or renaming one of sharding_config.shards removes its replica set. While that holds a database, the
      operator refuses and stops managing the cluster. Move its data to the other shards first.
    detail: "'Removed: ' + gone.join(', ') + '.'"
  - {use: version, each: version}
  - id: bootstrap-waits-for-upgrade
    title: "{object} is not restored now, and may be overwritten later"
    each: bootstrap.enabled
    require: "!self || cluster.atLeast('v1.6.5')"
    message: >-
      Before Cozystack v1.6.5, bootstrap.enabled restores nothing. If it is still on when the platform is upgraded, the
      backup is then restored over the data. Set bootstrap.enabled to false.
    warn: true
  - id: system-bucket-needs-backup
    title: No backup of {object} will be taken
    each: backup.useSystemBucket
    require: "!self || spec.backup.enabled"
    message: backup.use_system_bucket works only together with backup.enabled. Set that to true.
    warn: true
  - id: retention-not-a-count
    title: Old backups of {object} will never be deleted
    each: backup.retentionPolicy
    require: "!spec.backup.enabled || isSet(spec.backup.?useSystemBucket) || self == '' || self.matches('^[0-9]+d?$')"
    message: >-
      The chart reads backup.retention_policy as a number of backups to keep, and understands no unit but "d". Write it
      like "30d".
    warn: true
  - id: even-members
    title: The operator would stop managing {object}
    each: replicas
    require: spec.sharding || self < 3 || self % 2 == 1
    message: The operator refuses a replica set with an even number of members above 2. Set replicas to an odd number.
    refusedBy: the operator
  # The chart turns the operator's check off when replicas is below 3, also in a sharded cluster.
  - id: sharded-members
    title: The operator would stop managing {object}
    each: [shardingConfig.configServers, shardingConfig.shards.*.replicas]
    require: "!spec.sharding || spec.replicas < 3 || self >= 3 && self % 2 == 1"
    message: >-
      The operator needs an odd number of members, at least 3, in each shard and among the config servers. Use such a
      number, or set the top-level replicas to 1, which turns that check off.
    refusedBy: the operator
  - id: user-backup-reserved
    title: The user would not be created
    each: users.*
    require: key != 'backup'
    message: The operator has an account of its own named "backup", and skips this entry of users. Rename the user.
    refusedBy: the operator
  - id: removed-user-stays
    title: A user removed from {object} can still sign in
    on: update
    each: users
    let:
      - name: gone
        value: oldSelf.filter(user, !(user in self)).sort()
    require: size(gone) == 0
    message: >-
      The operator never drops an account, so the user keeps its password and roles. To take its access away, first
      apply a random password for it. Remove it from users in a second apply.
    detail: "'Not dropped: ' + gone.join(', ') + '.'"
    notInPlace: A user that is removed from `users` can still sign in. Give it a random password first.
  - id: major-skipped
    title: "{object} would not start on the new version"
    on: update
    refuse: true
    each: version
    require: "!(oldSelf == 'v6' && isOlder('v7', self))"
    message: >-
      MongoDB upgrades one major release at a time. Apply version "v7", run "setFeatureCompatibilityVersion" with "7.0"
      on the database, and then raise version again.
    notInPlace: "`version` goes up one major release at a time, and you raise MongoDB's feature compatibility version between the steps."
  - id: compatibility-version-stays
    title: "{object} may not start on the new version"
    on: update
    each: version
    require: oldSelf == 'v6' || !isOlder(oldSelf, self)
    message: >-
      The new version starts only if the feature compatibility version is that of the current one, and nothing raises
      it for you. If this database was upgraded before, run "setFeatureCompatibilityVersion" on it before this apply.
  - id: volume-grows
    title: &keepSize The volumes of {object} would keep their size
    on: update
    refuse: true
    each: size
    require: spec.sharding || old.sharding || quantity(self) <= quantity(oldSelf)
    message: &noExpansion >-
      The chart leaves the operator's volume expansion off, so a larger size is ignored. Keep the size. For more space,
      create a new application and restore a backup into it.
    notInPlace: Volumes keep the size that they were created with. Restore a backup into a new application for more space.
  - id: config-volume-grows
    title: *keepSize
    on: update
    refuse: true
    each: shardingConfig.configServerSize
    require: "!(spec.sharding && old.sharding) || quantity(self) <= quantity(oldSelf)"
    message: *noExpansion
  - id: shard-volume-grows
    title: *keepSize
    on: update
    refuse: true
    each: shardingConfig.shards.*
    let:
      - {name: before, value: "old.shardingConfig.shards.transformMapEntry(i, shard, {shard.name: shard})"}
    require: >-
      !(spec.sharding && old.sharding) || !has(self.size) || !(self.name in before)
      || quantity(self.size) <= quantity(before[self.name].size)
    at: size
    message: *noExpansion
  - {use: volume-size, each: size}
  - {use: volume-size, each: shardingConfig.configServerSize}
  - use: object-names
    each: users
    let:
      - {name: objectNames, value: "self.map(user, release + '-user-' + user)"}
      - {name: longest, value: "253"}
  - use: object-names
    each: shardingConfig.shards
    when: spec.sharding
    let:
      - {name: objectNames, value: "self.map(shard, release + '-' + shard.name)"}
      - {name: longest, value: "63"}
  - use: name-likely-too-long
    let:
      - {name: longest, value: "52 - size(spec.sharding ? '-mongos' : '-rs0')"}
      - name: why
        value: >-
          'A StatefulSet is named after it, and gets no pods if that name passes 52 characters.'
  - {use: needed, each: [backup, bootstrap, resourcesPreset, version]}
  - {use: needed, each: shardingConfig, when: "spec.sharding"}
  - {use: unquoted, each: storageClass}
  - {use: quota, when: "!spec.sharding"}
