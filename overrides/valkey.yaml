# yaml-language-server: $schema=overrides.schema.json
kind: Valkey
description: A Valkey master with replicas, and Sentinels that promote a replica when it fails.
fields:
  version: Major release of Valkey.
  replicas: Number of instances, the master included.
  size: Capacity of each instance's data volume. `0` keeps the data in memory only, and cannot be raised later.
  external: Whether a load balancer makes the master reachable from outside the cluster. Its traffic, the password included, is not encrypted.
  authEnabled: Whether clients need a generated password. A change takes effect only when the pods are deleted.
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
    description: Addresses inside the cluster. `host` reaches the master, and `read_host` the replicas, or the only instance.
    type: object({host = string, read_host = string, port = number, sentinel_host = string, sentinel_port = number})
    value: |
      {
        'host': cluster.host(cluster.service('rfrm-' + release).metadata.name),
        'read_host': cluster.host((spec.replicas > 1 ? 'rfrs-' : 'rfrm-') + release),
        'port': 6379,
        'sentinel_host': cluster.host('rfs-' + release),
        'sentinel_port': 26379
      }
    changesWith: [replicas]
    changesWhen: (spec.replicas > 1) != (old.replicas > 1)
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release + '-external-lb').status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
rules:
  - {use: redis-operator}
  - {use: version, each: version}
  - {use: volume-size, each: size}
  - use: name-too-long
    let:
      - {name: longest, value: "48"}
      - {name: why, value: "'The operator takes 48 characters, with the prefix.'"}
  - {use: needed, each: [resourcesPreset, version]}
  - {use: unquoted, each: storageClass, when: "isSet(spec.size)"}
  - {use: quota}
