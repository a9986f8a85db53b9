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
    description: Address of the load balancer. Null unless `external` is set and an address has been assigned.
    type: string
    optional: true
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release + '-external-write').status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
