# yaml-language-server: $schema=overrides.schema.json
kind: NATS
description: A NATS messaging cluster, with JetStream for streams that persist.
holdsWorker:
  reason: Its chart waits for an inner release.
fields:
  storageClass: Storage class of JetStream's volumes. Empty means the cluster's default class.
  tls: Encryption of client connections and of the routes between servers.
  users: >-
    Accounts, by user name. Without any, clients need no credentials. They cannot use JetStream unless `config.merge`
    enables it for their account `A`, which works from Cozystack v1.6.4. Removing an entry does not lock the user out.
  replicas: Number of servers. JetStream needs at least 2.
  jetstream: Storage for streams.
  jetstream.enabled: Whether JetStream keeps streams in files, on a volume for each server. Without it there are no streams. It cannot change later.
  jetstream.size: Capacity of each server's volume. It cannot change later.
  config: Additions to the servers' configuration.
  config.merge:
    description: Settings to merge into `nats.conf`.
    sensitive: true
    reason: May hold accounts with passwords and tokens.
  config.resolver:
    description: Settings of the account resolver, as the NATS Helm chart takes them.
    sensitive: true
    reason: May hold account tokens.
outputs:
  credentials:
    description: Passwords by user name. Null without users.
    type: map(string)
    sensitive: true
    when: isSet(spec.users)
    each: users
    value: cluster.secret(release + '-credentials')[key]
    changesWith: [users]
    echoes: users.*.password
  endpoints:
    description: Client address inside the cluster.
    type: object({host = string, port = number})
    value: |
      {'host': cluster.host(cluster.service(release).metadata.name), 'port': 4222}
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release).status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
  ca_certificate:
    description: PEM certificate of the CA that signs the server's certificate. Null without TLS, and before Cozystack v1.7.
    type: string
    when: spec.?tls.?enabled.orValue(isSet(spec.?external)) == true && cluster.atLeast('v1.7.0')
    value: cluster.secret(release + '.tenant-ca')['ca.crt']
    changesWith: [tls.enabled, external]
rules:
  - id: password-unescaped
    title: The chart cannot render this password
    each: users.*.password
    require: isYAMLValue('"' + self + '"')
    message: >-
      The chart pastes this password between double quotes without escaping it, and it breaks there. Use one with no
      double quote or backslash.
  - id: jetstream-toggled
    title: The update of {object} would never finish
    on: update
    refuse: true
    each: jetstream.enabled
    require: self == oldSelf
    message: >-
      jetstream.enabled adds or removes the volumes of a StatefulSet, which Kubernetes does not allow. Keep it as it is,
      or create a new application.
    notInPlace: "`jetstream.enabled` is fixed at creation."
  - {use: fixed-volume, each: jetstream.size, when: spec.jetstream.enabled && old.jetstream.enabled}
  - id: jetstream-needs-peers
    title: JetStream will not be available
    each: replicas
    require: self != 1 || !spec.jetstream.enabled
    message: >-
      The chart always runs NATS as a cluster, in which JetStream needs a second server to elect a leader. Set replicas
      to 2 or more, or set jetstream.enabled to false when you create the application.
    warn: true
  - id: accounts-twice
    title: The release would fail to install
    each: users
    require: size(self) == 0 || !has(spec.config.merge) || !('accounts' in spec.config.merge) || cluster.atLeast('v1.6.4')
    message: >-
      Before Cozystack v1.6.4, users and "accounts" in config.merge write the same key twice. Remove users, and define
      them all in config.merge.
    refusedBy: Flux
  - id: users-lack-jetstream
    title: These users cannot use JetStream
    each: users
    # Before v1.6.4, accounts-twice speaks for a configuration that has accounts.
    require: >-
      size(self) == 0 || !spec.jetstream.enabled || isSet(spec.config.?merge.?accounts.?A.?jetstream)
      || isSet(spec.config.?merge.?accounts) && !cluster.atLeast('v1.6.4')
    message: >-
      The chart puts users into the account "A", which has no JetStream, so they can publish and subscribe but get no
      streams.
    detail: >-
      cluster.atLeast('v1.6.4') ? 'For streams, add {accounts = {A = {jetstream = "enabled"}}} to config.merge.'
      : 'For streams, remove users and define an account with jetstream = "enabled" in config.merge.'
    warn: true
  - id: removed-user-stays
    title: A user removed from {object} can still sign in
    on: update
    each: users
    let:
      - name: gone
        value: oldSelf.filter(user, !(user in self)).sort()
    require: size(gone) == 0 || size(self) == 0
    message: >-
      The chart keeps the password of a removed user, and goes on listing it in the server's configuration. To take its
      access away, first apply a random password for it. Remove it from users in a second apply.
    detail: "'Not locked out: ' + gone.join(', ') + '.'"
    notInPlace: A user that is removed from `users` can still sign in. Give it a random password first.
  - id: last-user-removed
    title: Anyone may be able to connect to {object}
    on: update
    each: users
    require: size(self) > 0 || size(oldSelf) == 0
    message: >-
      The removed users can still sign in until the next update. From then on NATS asks for no credentials, unless
      config.merge defines some. To lock everyone out, keep one of users with a random password.
  - id: fewer-replicas
    title: "{object} can lose data"
    on: update
    each: replicas
    require: self >= oldSelf || !old.jetstream.enabled
    message: >-
      Lowering replicas deletes the JetStream volumes of the last servers. A stream with no copy on another server is
      lost, so raise its replica count or move it first.
  - {use: secret-key, each: users.*}
  - use: name-likely-too-long
    let:
      - {name: longest, value: "52"}
      - name: why
        value: >-
          'A StatefulSet is named after it, and gets no pods if that name passes 52 characters.'
  - {use: needed, each: [config, jetstream, resourcesPreset, tls]}
  - {use: unquoted, each: storageClass}
  - {use: quota}
