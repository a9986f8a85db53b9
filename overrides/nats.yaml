# yaml-language-server: $schema=overrides.schema.json
kind: NATS
description: A NATS messaging cluster, with JetStream for streams that persist.
holdsWorker:
  reason: Its chart waits for an inner release.
fields:
  storageClass: Storage class of JetStream's volumes. Empty means the cluster's default class.
  tls: Encryption of client connections and of the routes between servers.
  users: Accounts, by user name. Without any, clients need no credentials.
  users.*:
    warnOnRemove: The user's generated password is lost. Removing the last user lets any client connect.
  jetstream: Storage for streams.
  jetstream.enabled: Whether JetStream keeps streams in files, on a volume for each server.
  jetstream.size: Capacity of each server's volume.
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
    value: |
      cel.bind(passwords, cluster.secret(release + '-credentials'), spec.users.transformMap(user, settings, passwords[user]))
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
rules:
  - id: password-unescaped
    each: users.*.password
    require: isYAMLValue('"' + self + '"')
    message: >-
      The chart pastes this password between double quotes without escaping it, and it breaks there. Use one with no
      double quote or backslash.
  - id: jetstream-volumes-change
    on: update
    each: jetstream
    require: self.enabled == oldSelf.enabled && (!self.enabled || quantity(self.size) == quantity(oldSelf.size))
    message: >-
      jetstream.enabled and jetstream.size shape the volumes of a StatefulSet, which cannot change in place, so the
      update may fail. Streams are not served without JetStream.
  - id: fewer-replicas
    on: update
    each: replicas
    require: self >= oldSelf || !old.jetstream.enabled
    message: >-
      Lowering replicas deletes the JetStream volumes of the servers that go. A stream with no copy on another server
      is lost.
  - {use: secret-key, each: users.*}
  - use: name-likely-too-long
    let:
      - {name: longest, value: "52"}
      - name: why
        value: >-
          'A StatefulSet is named after it, and gets no pods if that name passes 52 characters.'
  - {use: needed, each: [config, jetstream, resourcesPreset, tls]}
  - {use: unquoted, each: storageClass}
