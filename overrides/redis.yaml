# yaml-language-server: $schema=overrides.schema.json
kind: Redis
description: A Redis master with replicas, and Sentinels that promote a replica when it fails.
fields:
  version: Major release of Redis.
  replicas: Number of instances, the master included.
  size: Capacity of each instance's data volume. `0` keeps the data in memory only.
  external: Whether a load balancer makes the master reachable from outside the cluster.
  authEnabled: Whether clients need a generated password. Turning it off and on again gives a new one.
outputs:
  credentials:
    description: The password. Null when `auth_enabled` is off.
    type: object({password = string})
    sensitive: true
    when: isSet(spec.authEnabled)
    value: |
      {'password': cluster.secret(release + '-auth').password}
    changesWith: [authEnabled]
  endpoints:
    description: Addresses inside the cluster. `host` reaches the master, and `read_host` the replicas.
    type: object({host = string, read_host = string, port = number, sentinel_host = string, sentinel_port = number})
    value: |
      {
        'host': cluster.host(cluster.service('rfrm-' + release).metadata.name),
        'read_host': cluster.host('rfrs-' + release),
        'port': 6379,
        'sentinel_host': cluster.host('rfs-' + release),
        'sentinel_port': 26379
      }
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release + '-external-lb').status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
rules:
  - id: persistence-ends
    on: update
    each: size
    require: quantity(self) > 0.0 || quantity(oldSelf) == 0.0
    message: "A size of 0 ends persistence: the data then lives in memory alone, and is lost when all replicas restart."
  - id: password-discarded
    on: update
    each: authEnabled
    require: self || !oldSelf
    message: >-
      Turning auth_enabled off opens Redis to anyone who can reach it, and deletes the password. Turning it on again
      gives a new one.
  - {use: version, each: version}
  - {use: volume-size, each: size}
  - use: name-too-long
    let:
      - {name: longest, value: "48"}
      - {name: why, value: "'The operator takes 48 characters, with the prefix.'"}
  - {use: needed, each: [resourcesPreset, version]}
  - {use: unquoted, each: storageClass, when: "isSet(spec.size)"}
