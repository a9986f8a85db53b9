# yaml-language-server: $schema=overrides.schema.json
kind: MongoDB
description: A MongoDB replica set or sharded cluster, with its users.
fields:
  version: Major release of MongoDB.
  replicas: Number of members of the replica set, when `sharding` is off.
  external: Whether load balancers make the routers, or each member of an unsharded replica set, reachable from outside the cluster.
  sharding: Whether the data is spread over shards instead of kept in one replica set. A change does not move existing data.
  shardingConfig: Shape of the cluster when `sharding` is on.
  shardingConfig.configServers: Number of config servers.
  shardingConfig.configServerSize: Capacity of each config server's volume.
  shardingConfig.mongos: Number of `mongos` routers.
  shardingConfig.shards: The shards, each a replica set.
  shardingConfig.shards.*.name: Name of the replica set.
  shardingConfig.shards.*.replicas: Number of its members.
  shardingConfig.shards.*.size: Capacity of each member's volume.
  users: Accounts, by user name. Each needs a role in `databases`.
  users.*:
    warnOnRemove: The Secret with the user's password is deleted, so a generated password is lost.
  databases: Access to databases, by database name. MongoDB creates a database at its first write.
  databases.*.roles:
    description: Who may use the database.
    fill: {}
    reason: The chart fails to render without the key.
  backup.insecureSkipTLSVerify: Whether to accept any certificate from the S3 service.
  bootstrap: Restores a backup from the storage that `backup` names.
  bootstrap.enabled: Whether the backup is restored, over any data that is there.
  bootstrap.backupName: Name of the backup under `backup.destination_path`.
outputs:
  credentials:
    description: >-
      The administrator's account, and a connection string with it. The chart publishes the password
      only at its first upgrade, such as the next change to this resource; until then this is null.
    type: object({username = string, password = string, uri = string})
    sensitive: true
    optional: true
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
rules:
  - id: user-needs-role
    each: users.*
    require: >-
      spec.databases.exists(n, database, key in database.?roles.?admin.orValue([])
      || key in database.?roles.?readonly.orValue([]))
    message: Each of users needs a role. List this one in roles.admin or roles.readonly of one of databases.
    guards: [b0d53939a5]
  - id: s3-credentials-required
    each: backup
    require: "!(self.enabled || spec.bootstrap.enabled) || isSet(self.?s3AccessKey) && isSet(self.?s3SecretKey)"
    message: backup.enabled and bootstrap.enabled need backup.s3_access_key and backup.s3_secret_key.
    guards: [8e914462c8, 481aa54dbc]
  - id: bootstrap-fields-required
    each: bootstrap
    require: >-
      !self.enabled || [self.?backupName, spec.backup.?destinationPath, spec.backup.?endpointURL].all(v, isSet(v))
    message: bootstrap.enabled needs bootstrap.backup_name, backup.destination_path and backup.endpoint_url.
    guards: [12283803a7, 919210dcf8, 7fac56dd6b, 506431adf8, 6d69a0adf2]
  - id: endpoint-url-unquoted
    each: backup.endpointURL
    require: "!(spec.backup.enabled || spec.bootstrap.enabled) || isYAMLValue(self)"
    message: >-
      The chart pastes backup.endpoint_url into YAML without quotes, and this value breaks it. Use a plain URL, such
      as "https://s3.example.org".
  - id: restore-overwrites
    on: update
    each: bootstrap.enabled
    require: "!self || oldSelf"
    message: Turning bootstrap.enabled on restores the backup over the present data.
  - id: sharding-changes
    on: update
    each: sharding
    require: self == oldSelf
    message: >-
      A change to sharding gives the database other replica sets, and the data is not moved to them. Take a backup
      and restore it into a new application.
  - id: shard-removed
    on: update
    each: shardingConfig.shards
    let:
      - name: gone
        value: oldSelf.map(s, s.name).filter(n, !self.exists(s, s.name == n))
    require: "!(spec.sharding && old.sharding) || size(gone) == 0"
    message: >-
      Removing or renaming one of sharding_config.shards removes its replica set. Move its data to the others first.
    detail: "'These go: ' + gone.join(', ') + '.'"
  - {use: version, each: version}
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
