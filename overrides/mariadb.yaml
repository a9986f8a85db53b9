# yaml-language-server: $schema=overrides.schema.json
kind: MariaDB
description: A MariaDB server, alone or as a primary with replicas, with its databases and users.
fields:
  version: Release series of MariaDB.
  replicas: Number of instances. More than one gives a primary with replicas, under other host names.
  external: Whether a load balancer makes the primary reachable from outside the cluster.
  users.*:
    warnOnRemove: The user is dropped, and its generated password is lost.
  users.*.password:
    fill: ""
    reason: The chart's schema requires the key, and empty asks for a generated password.
  users.*.maxUserConnections:
    description: Most connections that the user may hold at once. `0` sets no limit.
    fill: 0
    reason: The chart's schema requires the key and has no default for it.
  databases.*:
    warnOnRemove: The database is dropped, with all of its data.
  databases.*.roles:
    description: Who may use the database.
    fill: {}
    reason: The chart fails to render without the key.
  backup:
    description: Scheduled dumps to a restic repository in S3-compatible storage.
    replacedBy: Use a `cozystack_backup_plan` with the class `cozy-default`.
  backup.s3Bucket: Host and bucket of the restic repository, such as `s3.example.org/backups`.
outputs:
  credentials:
    description: Passwords by user name, with `root`.
    type: map(string)
    sensitive: true
    value: |
      cel.bind(passwords, cluster.secret(release + '-credentials'),
        (spec.users.map(user, user) + ['root']).distinct().transformMapEntry(i, user, {user: passwords[user]}))
    changesWith: [users]
    echoes: users.*.password
  endpoints:
    description: Addresses inside the cluster. `host` takes writes, and `read_host` reaches the replicas, or the only instance.
    type: object({host = string, read_host = string, port = number})
    value: |
      {
        'host': cluster.host(cluster.service(spec.replicas > 1 ? release + '-primary' : release).metadata.name),
        'read_host': cluster.host(spec.replicas > 1 ? release + '-secondary' : release),
        'port': 3306
      }
    changesWith: [replicas]
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(spec.replicas > 1 ? release + '-primary' : release).status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external, replicas]
rules:
  - id: backup-fields-required
    each: backup
    require: >-
      !self.enabled
      || !('' in [self.s3AccessKey, self.s3SecretKey, self.resticPassword, self.s3Bucket, self.cleanupStrategy])
    message: >-
      With backup.enabled, none of backup.s3_access_key, backup.s3_secret_key, backup.restic_password,
      backup.s3_bucket and backup.cleanup_strategy may be empty.
    guards: [ecaf8d2cfc, 2b9ce20b23, 80e840b553, 179466649f, 11df3869d4]
  - id: backup-unquoted
    each: backup
    require: "!(self.enabled) || [self.s3AccessKey, self.s3SecretKey, self.resticPassword].all(v, isYAMLValue(v))"
    message: >-
      The chart pastes backup.s3_access_key, backup.s3_secret_key and backup.restic_password into YAML without
      quotes, and one of them breaks it. Use values that start with a letter and hold no ": ".
  - {use: unquoted-password, each: users.*.password}
  - id: services-change
    on: update
    each: replicas
    require: "(self > 1) == (oldSelf > 1)"
    message: >-
      One replica and several are reached through different Services, so this change to replicas moves the address
      that clients use.
  - {use: version, each: version}
  - {use: volume-size, each: size}
  - {use: secret-key, each: users.*}
  - {use: unquoted-key, each: [users.*, databases.*]}
  - use: object-names
    each: [users, databases]
    let:
      - {name: objectNames, value: "self.map(entry, release + '-' + entry.replace('_', '-'))"}
      - {name: longest, value: "253"}
  - use: object-names
    each: databases
    let:
      - name: objectNames
        value: >-
          self.transformList(database, settings, (settings.?roles.?admin.orValue([]) + settings.?roles.?readonly.orValue([]))
          .map(user, (release + '-' + database + '-' + user).replace('_', '-'))).flatten()
      - {name: longest, value: "253"}
  - use: name-too-long
    when: spec.backup.enabled
    let:
      - {name: longest, value: "52 - size('-backup')"}
      - {name: why, value: "'The CronJob of the backups is named after it, and may have 52 characters.'"}
  - use: name-likely-too-long
    let:
      - {name: longest, value: "52"}
      - name: why
        value: >-
          'A StatefulSet is named after it, and gets no pods if that name passes 52 characters.'
  - {use: needed, each: [backup, resourcesPreset, users, version]}
  - {use: unquoted, each: storageClass}
  - {use: unquoted, each: backup.s3Region, when: "spec.backup.enabled"}
