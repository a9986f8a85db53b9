# What a platform upgrade does to databases, beyond their schemas and rules. `cozygen check` reports it.
# docs/maintainers/upgrades.md describes the format.
- id: bootstrap-restores
  kind: MongoDB
  since: v1.6.5
  when: spec.bootstrap.enabled
  at: bootstrap.enabled
  severity: data-loss
  message: >-
    It has had no effect so far, and starts to work: the upgrade restores that backup over the present
    data. Turn it off before the upgrade.

- id: password-ignored
  kind: Postgres
  since: v1.7.0
  each: users.*.password
  when: isSet(self)
  explains: [users.*.password]
  severity: change
  message: &passwordIgnored >-
    The chart will ignore this password. The present one keeps working, but can no longer be changed here. After the
    upgrade, remove it from the configuration and read it from credentials.

- id: password-ignored
  kind: MariaDB
  since: v1.7.0
  each: users.*.password
  when: isSet(self)
  explains: [users.*.password]
  severity: change
  message: *passwordIgnored

- id: external-needs-tls
  kind: Postgres
  since: v1.7.0
  when: spec.external
  at: external
  severity: change
  message: >-
    With external, the server will refuse connections without TLS. Move every client to TLS before the upgrade, or set
    tls.required = false just after it.

- id: version-stored
  kind: FoundationDB
  since: v1.7.0
  at: cluster.version
  stores: "{'version': 'v' + spec.cluster.version.split('.').slice(0, 2).join('.')}"
  explains: [cluster.version]
  severity: info
  message: >-
    The upgrade stores version, which takes the place of cluster.version, so the database stays on its present line.
    While cluster.version is stored too, the two must name the same line.
