# yaml-language-server: $schema=overrides.schema.json
kind: Redis
description: A Redis master with replicas, and Sentinels that promote a replica when it fails.
fields:
  version: Major release of Redis.
  replicas: Number of instances, the master included.
  size: Capacity of each instance's data volume. `0` keeps the data in memory only, and cannot be raised later.
  external: Whether a load balancer makes the master reachable from outside the cluster. From Cozystack v1.7 it needs `tls.enabled`, and can be turned on only at creation.
  authEnabled: Whether clients need a generated password. A change takes effect only when the pods are deleted.
  minReplicasToWrite: Fewest replicas that must be in step with the master for it to accept writes. Less than `replicas`.
  minReplicasMaxLag: Seconds that a replica may lag behind and still count for `min_replicas_to_write`.
  sentinel: The Sentinels, which watch the master.
  sentinel.resources: CPU and memory of each Sentinel.
  sentinel.resourcesPreset: Named size that gives each Sentinel the CPU and memory which `sentinel.resources` leaves out.
  tls.enabled:
    description: Whether Redis and the Sentinels accept only TLS connections. Unset is off. It cannot change later.
    threeState: false
    reason: Unset means off, whatever external is.
  tls.authClients: Whether clients must present a certificate. With `optional`, one is checked only if it is presented.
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
  ca_certificate:
    description: PEM certificate of the CA that signs the server's certificate. Null unless `tls.enabled` is set.
    type: string
    when: isSet(spec.?tls.?enabled) && cluster.atLeast('v1.7.0')
    value: cluster.secret(release + '.tenant-ca')['ca.crt']
    changesWith: [tls.enabled]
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
  - id: external-needs-tls
    title: The API server refuses an external Redis without TLS
    on: create
    each: external
    require: "!self || isSet(spec.?tls.?enabled) || !cluster.atLeast('v1.7.0')"
    message: From Cozystack v1.7, external needs tls.enabled. Set tls.enabled to true, and connect your clients over TLS.
    refusedBy: the API server
  - id: external-comes-late
    title: The API server refuses to expose an existing Redis
    on: update
    refuse: true
    each: external
    require: "!self || oldSelf || !cluster.atLeast('v1.7.0')"
    message: >-
      From Cozystack v1.7, external can be turned on only when the application is created. Create a new one with
      external and tls.enabled, and copy the data to it.
    notInPlace: From Cozystack v1.7, `external` can be turned on only at creation.
  - id: tls-changes
    title: The update of {object} would never finish
    on: update
    refuse: true
    require: isSet(spec.?tls.?enabled) == isSet(old.?tls.?enabled) || !cluster.atLeast('v1.7.0')
    at: tls.enabled
    message: >-
      The operator cannot move running instances to or from TLS. Keep tls.enabled as it is, or create a new application
      and copy the data to it.
    notInPlace: "`tls.enabled` is fixed at creation."
  - id: writes-need-replicas
    title: "{object} will refuse every write"
    each: minReplicasToWrite
    require: self <= 0 || self < spec.replicas
    message: >-
      min_replicas_to_write does not count the master, so it must be less than replicas. Lower it, or raise replicas.
    refusedBy: Redis
  - {use: quota}
