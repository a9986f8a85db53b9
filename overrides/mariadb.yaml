# yaml-language-server: $schema=overrides.schema.json
kind: MariaDB
description: A MariaDB server, alone or as a primary with replicas, with its databases and users.
fields:
  version: Release series of MariaDB.
  replicas: Number of instances. More than one gives a primary with replicas, under other host names.
  external: Whether a load balancer makes the primary reachable from outside the cluster.
  users.*:
    warnOnRemove:
      title: A user of {object} will be dropped
      text: The user can no longer sign in, and its generated password is lost.
  users.*.password:
    description: >-
      The user's password. Unset or empty keeps the current one, or generates one for a new user. The server gets a new
      one at once only if `max_user_connections` changes with it. That of `root` cannot change.
    replacedBy: Remove it, and read the password from `credentials`. From v1.7 the chart generates each password and ignores this one.
    fill: ""
    reason: The chart's schema requires the key, and empty asks for a generated password.
  users.*.maxUserConnections:
    description: Most connections that the user may hold at once. `0` sets no limit.
    fill: 0
    reason: The chart's schema requires the key and has no default for it.
  databases.*:
    warnOnRemove:
      title: A database of {object} will be dropped with its data
      text: The database is dropped with all of its data.
  databases.*.roles:
    description: Who may use the database.
    fill: {}
    reason: The chart fails to render without the key.
  backup:
    description: Scheduled dumps to a restic repository in S3-compatible storage.
    replacedBy: Use a `cozystack_backup_plan` with the class `cozy-default`.
  backup.s3Bucket: Host and bucket of the restic repository, such as `s3.example.org/backups`.
  tls: The server's certificate. The server offers TLS either way.
  tls.issuer: Who signs the certificate. Only that of `cert-manager` also covers the external host name.
  tls.required: Whether connections without TLS are refused. Turn it on only when every client uses TLS.
outputs:
  credentials:
    description: Passwords by user name, with `root`.
    type: map(string)
    sensitive: true
    each: users
    always: [root]
    value: cluster.secret(release + '-credentials')[key]
    changesWith: [users]
    echoes: users.*.password
    # From v1.7 the chart generates 16 letters and digits, but keeps a password that was configured before the upgrade.
    echoesWhen: |
      !cluster.atLeast('v1.7.0') || cel.bind(password, cluster.secret(release + '-credentials')[key],
        password == self.?password.orValue('') || !password.matches('^[A-Za-z0-9]{16}$'))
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
    changesWhen: (spec.replicas > 1) != (old.replicas > 1)
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(spec.replicas > 1 ? release + '-primary' : release).status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external, replicas]
    changesWhen: spec.external != old.external || (spec.replicas > 1) != (old.replicas > 1)
  ca_certificate:
    description: PEM certificate of the CA that signs the server's certificate. Null before Cozystack v1.7.
    type: string
    when: cluster.atLeast('v1.7.0')
    value: cluster.secret(release + '.tenant-ca')['ca.crt']
    changesWith: [tls.issuer]
rules:
  - id: backup-fields-required
    title: The backup settings are incomplete
    each: backup
    require: >-
      !self.enabled
      || !('' in [self.s3AccessKey, self.s3SecretKey, self.resticPassword, self.s3Bucket, self.cleanupStrategy])
    message: >-
      With backup.enabled, none of backup.s3_access_key, backup.s3_secret_key, backup.restic_password,
      backup.s3_bucket and backup.cleanup_strategy may be empty.
    guards: [ecaf8d2cfc, 2b9ce20b23, 80e840b553, 179466649f, 11df3869d4]
  - id: backup-unquoted
    title: The chart cannot render a backup credential
    each: backup
    require: "!(self.enabled) || [self.s3AccessKey, self.s3SecretKey, self.resticPassword].all(v, isYAMLValue(v))"
    message: >-
      The chart pastes backup.s3_access_key, backup.s3_secret_key and backup.restic_password into YAML without
      quotes, and one of them breaks it. Use values that start with a letter and hold no ": ".
  - {use: unquoted-password, each: users.*.password, when: "!cluster.atLeast('v1.7.0')"}
  - id: password-breaks-sql
    title: The user would not get this password
    each: users.*.password
    require: key == 'root' || !self.matches(r'[\x27\\]') || cluster.atLeast('v1.7.0')
    message: >-
      The operator pastes this password into SQL without escaping it, so the statement fails or sets another password.
      Use one with no single quote or backslash.
    refusedBy: the operator
  - id: password-comes-late
    title: The old password may work for up to 11 more hours
    on: update
    each: users.*
    require: >-
      key == 'root' || !isSet(self.?password) || self.password == oldSelf.?password.orValue('')
      || self.maxUserConnections != oldSelf.maxUserConnections || cluster.atLeast('v1.7.0')
    message: >-
      The operator does not notice a new password until its next periodic check. Until then only the old one works,
      although credentials shows the new one. Change max_user_connections in the same apply to have it set at once.
    notInPlace: A user's new `password` can take 11 hours to reach the server, unless `max_user_connections` changes with it.
  - id: root-password-changes
    title: The operator would be locked out of {object}
    on: update
    refuse: true
    each: users.*.password
    require: >-
      key != 'root' || self == '' || self == old.users.?root.?password.orValue('') || cluster.atLeast('v1.7.0')
    message: >-
      The server takes the password of "root" only when it first starts. With another one here, the operator cannot
      sign in and a restarted instance never becomes ready. Keep the password, and read it from credentials.
    notInPlace: The password of `root` can be set only when the application is created.
  # The chart's sql_mode lets GRANT create an account that does not exist.
  - id: role-member-unknown
    title: This would create an account with no password
    each: databases.*.roles
    let:
      - name: strangers
        value: "(self.?admin.orValue([]) + self.?readonly.orValue([])).filter(user, user != 'root' && !(user in spec.users))"
    require: size(strangers) == 0
    message: >-
      When a name in roles is not in users, MariaDB creates that account with no password, and anyone can use it on this
      database. Add the name to users, or take it out of roles.
    detail: "'Not in users: ' + strangers.distinct().join(', ') + '.'"
    refusedBy: the provider
  - id: services-change
    title: The address of {object} will change
    on: update
    each: replicas
    require: "(self > 1) == (oldSelf > 1)"
    message: >-
      One replica and several are reached through different Services, so this change to replicas moves the address
      that clients use. Give them the new endpoints.
    notInPlace: Going from one of `replicas` to several, or back, changes the host names in `endpoints`.
  - {use: version, each: version}
  - {use: volume-never-shrinks, each: size}
  - {use: generated-passwords, each: users.*}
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
    when: spec.backup.enabled && !cluster.atLeast('v1.7.2')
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
  - {use: quota}
