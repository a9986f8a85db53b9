# yaml-language-server: $schema=overrides.schema.json
kind: SeaweedFS
description: The S3 service that holds a tenant's buckets. Its name is `seaweedfs`, and the tenant's `seaweedfs` setting puts it to use.
module:
  reason: A tenant with seaweedfs set makes it.
workloads:
  when: spec.topology != 'Client'
  reason: A client runs no servers, and has no WorkloadMonitor.
holdsWorker:
  reason: Its chart waits for an inner release.
fields:
  host: Public host name of the S3 API. Empty means `s3` under the tenant's domain.
  topology: >-
    Where the data lives. `Simple` uses one set of volume servers, `MultiZone` one for each of `volume.zones`,
    and `Client` the SeaweedFS at `filer.grpc_host`. The chart refuses a change once it is installed.
  replicationFactor: Number of copies of each new object. There must be as many volume servers or, with `MultiZone`, as many zones.
  master: The servers that keep track of volumes.
  s3: The gateways that serve the S3 API.
  db: The PostgreSQL cluster that holds the filer's metadata.
  filer: The servers that map object names to stored data.
  filer.grpcHost: Host name under which the filer's gRPC API is published or, with `Client`, that of the filer to use.
  filer.grpcPort: Port of the remote filer's gRPC API, with `Client`.
  filer.whitelist: Networks, in CIDR notation, that may reach the published gRPC API. Empty lets none in.

  volume: The servers that store the data.
  volume.replicas: Number of volume servers.
  volume.diskType: Tag for the default disks, in lower-case letters and digits, such as `hdd`.
  volume.pools: More sets of volume servers, by the name that a bucket gives as `storage_pool`. Only with `Simple`.
  volume.pools.*:
    warnOnRemove:
      title: Removing a pool of {object} can lose data
      text: >-
        The pool's volume servers are removed, and the buckets in it lose their objects.
  volume.pools.*.replicas: Number of volume servers. Unset means `volume.replicas`.
  volume.pools.*.size: Capacity of each server's volume. Unset means `volume.size`.
  volume.pools.*.storageClass: Storage class of the volumes. Unset means `volume.storage_class`.
  volume.zones: Zones that each get their own volume servers, by name. Only with `MultiZone`.
  volume.zones.*:
    warnOnRemove:
      title: Removing a zone of {object} can lose data
      text: >-
        The zone's volume servers are removed, and objects with no copy in another zone are lost.
  volume.zones.*.dataCenter: Data center that SeaweedFS files the zone under. Unset means the zone's name.
  volume.zones.*.nodeSelector: Labels of the zone's nodes, as YAML. Unset selects the nodes whose `topology.kubernetes.io/zone` is the zone's name.
  volume.zones.*.replicas: Number of volume servers. Unset means `volume.replicas`.
  volume.zones.*.size: Capacity of each server's volume. Unset means `volume.size`.
  volume.zones.*.storageClass: Storage class of the volumes. Unset means `volume.storage_class`.
  volume.zones.*.pools: More sets of volume servers in the zone, by the name that a bucket gives as `storage_pool`.
  volume.zones.*.pools.*:
    warnOnRemove:
      title: Removing a pool of {object} can lose data
      text: >-
        The pool's volume servers in this zone are removed, and objects with no copy in another zone are lost.
  volume.zones.*.pools.*.replicas: Number of volume servers. Unset means the zone's number.
  volume.zones.*.pools.*.size: Capacity of each server's volume. Unset means the zone's size.
  volume.zones.*.pools.*.storageClass: Storage class of the volumes. Unset means the zone's class.
  volume.zones.*.pools.*.diskType: Tag that steers a bucket's data to the pool. It differs from `volume.disk_type`, and is the same in every zone.
  volume.pools.*.diskType: Tag that steers a bucket's data to the pool, such as `ssd`. It differs from `volume.disk_type`.
  master.replicas: Number of masters. It must be odd.
  master.volumeSizeLimitMB: >-
    Size, in megabytes, at which a volume takes no more objects. The upgrade to Cozystack v1.7 stores 1000 here for an
    existing store. Do not lower it.
  lifecycle: The service that carries out the lifecycle rules of buckets, such as expiry.
  lifecycle.enabled: Whether that service runs.
  lifecycle.storageClass: Storage class of its volume. Empty means the cluster's default class.
  cosi: The driver that makes buckets and their users' keys.
  cosi.orphanIdentities:
    description: >-
      What happens to the keys that removed bucket users left behind. `report` records an event, `delete` revokes them,
      and `auto` lets the chart choose. Do not use `delete` if other platforms reach this store as `Client`.
outputs:
  endpoints:
    description: Address of the S3 API inside the cluster. Null with the topology `Client`.
    type: object({host = string, port = number})
    when: spec.topology != 'Client'
    value: |
      {'host': cluster.host(cluster.service('seaweedfs-s3').metadata.name), 'port': 8333}
    changesWith: [topology]
  url:
    description: Public URL of the S3 API. Null with the topology `Client`.
    type: string
    optional: true
    when: spec.topology != 'Client'
    value: |
      'https://' + (isSet(spec.?host) ? spec.host :
        cluster.object('networking.k8s.io/v1', 'ingresses', 'ingress-seaweedfs-s3').spec.rules[0].host)
    changesWith: [host, topology]
let:
  - name: zoned
    value: spec.topology == 'MultiZone'
  - name: zones
    value: spec.volume.zones
  # Before and after an update: each set of volume servers, with its own settings and then those that it inherits.
  - name: servers
    value: >-
      [old, spec].map(s, (s.topology == 'Simple'
      ? [['volume', [s.volume]]] + s.volume.?pools.orValue({}).transformList(p, pool, ['pool ' + p, [pool, s.volume]])
      : s.topology != 'MultiZone' ? []
      : s.volume.zones.transformList(z, zone, [['zone ' + z, [zone, s.volume]]]
      + zone.?pools.orValue({}).transformList(p, pool, ['pool ' + p + ' of zone ' + z, [pool, zone, s.volume]])).flatten())
      .transformMapEntry(i, entry, {entry[0]: entry[1]}))
  - name: keptServers
    value: servers[1].filter(group, group in servers[0]).sort()
  # The applications that may keep their objects here. An older one is in the store of a parent.
  - name: clients
    value: >-
      cel.bind(since, cluster.apps('SeaweedFS').filter(m, m.metadata.name == name).first().?metadata.?creationTimestamp.orValue(''),
      ([ns] + cluster.within('').list('core.cozystack.io/v1alpha1', 'tenantnamespaces').map(n, n.metadata.name)
      .filter(n, n != ns && (ns == 'tenant-root' || n.startsWith(ns + '-'))))
      .map(n, cluster.within(n).apps('Bucket') + cluster.within(n).apps('Harbor')).flatten()
      .filter(app, has(app.metadata.creationTimestamp) && app.metadata.creationTimestamp >= since))
  - name: unused
    value: spec.topology == 'Client' || !isForbidden(clients) && size(clients) == 0
rules:
  - id: fixed-name
    title: No tenant will use {object}
    require: name == 'seaweedfs'
    subject: name
    message: >-
      The workloads of this chart have fixed names, and a tenant looks for it as "seaweedfs". Set name =
      "seaweedfs".
    warn: true
  - id: client-needs-grpc-host
    require: spec.topology != 'Client' || isSet(spec.filer.?grpcHost)
    at: filer.grpcHost
    message: topology "Client" needs the address of the remote filer. Set filer.grpc_host.
    guards: [55d7ad52fc]
  - id: host-unquoted
    each: host
    require: spec.topology == 'Client' || isYAMLValue(self)
    message: >-
      The chart pastes host into YAML without quotes, and this value breaks it. Use a plain host name, with no
      wildcard.
  - id: grpc-host-unquoted
    each: filer.grpcHost
    require: spec.topology == 'Client' || isYAMLValue(self)
    message: >-
      The chart pastes filer.grpc_host into YAML without quotes, and this value breaks it. Use a plain host name,
      with no wildcard.
  - id: replication-min
    each: replicationFactor
    require: self >= 1
    message: replication_factor must be at least 1.
    guards: [504b6f4b21]
  - id: multizone-needs-zones
    require: "!zoned || size(zones) > 0"
    at: volume.zones
    message: topology "MultiZone" needs at least one entry in volume.zones.
    guards: [800fe3bf8b]
  - id: replication-within-zones
    each: replicationFactor
    require: "!zoned || size(zones) == 0 || self <= size(zones)"
    message: >-
      replication_factor, which defaults to 2, must not exceed the number of volume.zones. Lower it, or add a zone.
    guards: [56e8ebe623]
  - id: pools-simple-only
    each: volume.pools
    require: size(self) == 0 || spec.topology == 'Simple'
    message: volume.pools goes with topology "Simple" only. With "MultiZone", put the pools in each of volume.zones.
    guards: [9ae4f8031b, bd2fa50584]
  - id: disk-type-format
    each: volume.diskType
    require: self.matches('^[a-z0-9]*$')
    message: volume.disk_type must be lower-case letters and digits, such as "hdd".
    guards: [460d23799d]
  - id: pool-name
    each: volume.pools.*
    require: key.matches('^[a-z0-9]([a-z0-9-]*[a-z0-9])?$') && !key.matches('-(lock|readonly)$')
    message: >-
      Name the pool with a-z, 0-9 and dashes, with no dash first or last. The endings "-lock" and "-readonly" are
      reserved.
    guards: [0179edf194, ee94c72ab0]
  - id: pool-disk-type-format
    each: volume.pools.*
    require: self.?diskType.orValue('').matches('^[a-z0-9]+$')
    at: diskType
    message: The disk_type of a pool must be lower-case letters and digits, such as "ssd".
    guards: [5002126a41, fb195724b8]
  - id: pool-disk-type-differs
    each: volume.pools.*
    require: spec.volume.diskType == '' || self.?diskType.orValue('') != spec.volume.diskType
    at: diskType
    message: The disk_type of a pool must differ from volume.disk_type. Give the pool a type of its own.
    guards: [31c572d45a]
  - id: zone-pool-name
    each: volume.zones.*.pools.*
    require: "!zoned || key.matches('^[a-z0-9]([a-z0-9-]*[a-z0-9])?$') && !key.matches('-(lock|readonly)$')"
    message: >-
      Name the pool with a-z, 0-9 and dashes, with no dash first or last. The endings "-lock" and "-readonly" are
      reserved.
    guards: [311e26f838, 10ba43c5f0]
  - id: zone-pool-disk-type-format
    each: volume.zones.*.pools.*
    require: "!zoned || self.?diskType.orValue('').matches('^[a-z0-9]+$')"
    at: diskType
    message: The disk_type of a pool must be lower-case letters and digits, such as "ssd".
    guards: [0645a48e5d, 9e94224c1b]
  - id: zone-pool-disk-type-differs
    each: volume.zones.*.pools.*
    require: "!zoned || spec.volume.diskType == '' || self.?diskType.orValue('') != spec.volume.diskType"
    at: diskType
    message: The disk_type of a pool must differ from volume.disk_type. Give the pool a type of its own.
    guards: ["9066040681"]
  - id: zone-pool-consistent
    each: volume.zones.*.pools.*
    let:
      - name: poolNames
        value: counts(zones.transformList(n, zone, zone.?pools.orValue({}).map(p, p)).flatten())
      - name: poolTypes
        value: counts(zones.transformList(n, zone, zone.?pools.orValue({}).transformList(p, pool, p + ' ' + pool.?diskType.orValue(''))).flatten())
    require: "!zoned || poolTypes[key + ' ' + self.?diskType.orValue('')] == poolNames[key]"
    at: diskType
    message: Pools of one name must have the same disk_type in every zone.
    guards: [6ba17bc767]
  - id: zone-pool-collision
    each: volume.zones.*
    require: "!zoned || self.?pools.orValue({}).all(pool, !(key + '-' + pool in zones))"
    at: pools
    message: >-
      The volumes of a pool are named "<zone>-<pool>", and another of volume.zones has that name. Rename the zone or
      the pool.
    guards: [5ac389102a]
  - id: topology-is-fixed
    title: This update of {object} would fail
    on: update
    each: topology
    require: self == oldSelf
    message: The chart refuses a change of topology once it is installed. Another topology needs a new object store.
    detail: >-
      'Keep "' + oldSelf + '".'
    guards: [610b914058]
    refuse: true
    notInPlace: "`topology` cannot change. Another one needs a new object store."
  - {use: volume-never-shrinks, each: db.size}
  - {use: volume-never-shrinks, each: volume.size}
  - {use: volume-never-shrinks, each: volume.pools.*.size}
  - {use: volume-never-shrinks, each: volume.zones.*.size}
  - {use: volume-never-shrinks, each: volume.zones.*.pools.*.size}
  - {use: storage-class, each: db.storageClass}
  - {use: storage-class, each: volume.storageClass, refuse: true}
  - {use: storage-class, each: volume.pools.*.storageClass, refuse: true}
  - {use: storage-class, each: volume.zones.*.storageClass, refuse: true}
  - {use: storage-class, each: volume.zones.*.pools.*.storageClass, refuse: true}
  - id: fewer-volume-servers
    title: Removing volume servers can lose data
    on: update
    let:
      - name: reduced
        value: >-
          keptServers.filter(group, cel.bind(counts, servers.map(sets, sets[group].filter(s, has(s.replicas))[0].replicas),
          counts[1] < counts[0]))
    require: size(reduced) == 0
    at: volume
    message: Lowering replicas removes volume servers, and the objects with no copy on another one can no longer be read.
    detail: "'These get fewer: ' + reduced.join(', ') + '.'"
  # Where a size is set before and after, volume-shrinks compares the two.
  - id: inherited-size-shrinks
    title: The volumes of {object} will not shrink
    on: update
    let:
      - name: shrunk
        value: >-
          keptServers.filter(group, servers[0][group].map(s, isSet(s.?size)) != servers[1][group].map(s, isSet(s.?size))
          && cel.bind(sizes, servers.map(sets, quantity(sets[group].filter(s, isSet(s.?size))[0].size)), sizes[1] < sizes[0]))
    require: size(shrunk) == 0
    at: volume
    message: >-
      A pool or zone with no size of its own inherits one, so setting or removing it here asks for smaller volumes.
      Kubernetes cannot shrink them, and the update may fail. Set the size that they have.
    detail: "'This affects: ' + shrunk.join(', ') + '.'"
  - id: inherited-class-changes
    title: The volumes of {object} will not move to the new storage class
    on: update
    refuse: true
    let:
      - name: moved
        value: >-
          keptServers.filter(group, servers[0][group].map(s, has(s.storageClass)) != servers[1][group].map(s, has(s.storageClass))
          && size(servers.map(sets, sets[group].map(s, isSet(s.?storageClass), s.storageClass).first().orValue('')).distinct()) > 1)
    require: size(moved) == 0
    at: volume
    message: >-
      A pool or zone with no storage_class of its own inherits one, so setting or removing it here changes the class.
      Existing volumes cannot move. Keep the class, or add a pool under a new name.
    detail: "'This affects: ' + moved.join(', ') + '.'"
  - use: object-names
    each: volume.zones
    when: zoned
    let:
      - name: objectNames
        value: >-
          self.transformList(zone, settings,
          ['volume-' + zone] + settings.?pools.orValue({}).map(pool, 'volume-' + zone + '-' + pool)).flatten()
      - {name: longest, value: "63"}
  - use: object-names
    each: volume.pools
    let:
      - {name: objectNames, value: "self.map(pool, 'volume-' + pool)"}
      - {name: longest, value: "63"}
  - {use: needed, each: [replicationFactor, topology]}
  - use: needed
    each: [db, filer, master, s3, volume, db.resourcesPreset, filer.resourcesPreset, master.resourcesPreset,
      s3.resourcesPreset, volume.resourcesPreset]
    when: "spec.topology != 'Client'"
  - {use: unquoted, each: [db.storageClass, volume.storageClass], when: "spec.topology != 'Client'"}
  - {use: needed, each: volume.pools}
  - id: masters-odd
    each: master.replicas
    require: spec.topology == 'Client' || self == 0 || self % 2 == 1
    message: SeaweedFS does not start with an even number of masters. Set master.replicas to 1, 3 or 5.
    refusedBy: SeaweedFS
  - id: copies-need-servers
    each: [volume.replicas, volume.pools.*.replicas]
    require: spec.topology != 'Simple' || self == 0 || self >= spec.replicationFactor
    message: >-
      Each copy of an object needs a volume server of its own, so every upload would fail. Raise replicas, or lower
      replication_factor, which defaults to 2.
    refusedBy: SeaweedFS
  - id: copies-of-old-objects
    title: Existing objects keep their number of copies
    on: update
    each: replicationFactor
    require: self == oldSelf || unused
    message: >-
      A new replication_factor applies only to what is written afterwards. Upload the other objects again, or have an
      admin change the replication of their volumes in SeaweedFS.
    notInPlace: A new `replication_factor` applies only to objects that are written afterwards.
  - id: volume-limit-lowered
    title: "{object} may stop taking uploads"
    on: update
    each: master.volumeSizeLimitMB
    require: self >= oldSelf
    message: >-
      With a lower master.volume_size_limit_mb, every volume above it counts as full, and the disks may have no room for
      new ones.
    detail: "'Keep it at ' + string(oldSelf) + '.'"
  - {use: networks, each: filer.whitelist.*}
  - use: module-in-use
    on: destroy
    let:
      - {name: home, value: ns}
      - {name: module, value: "{'kind': 'SeaweedFS', 'flag': 'seaweedfs', 'users': ['Bucket', 'Harbor']}"}
  - use: module-in-use
    on: update
    each: volume
    when: size(removedPools) > 0
    let:
      - {name: home, value: ns}
      - name: pools
        value: >-
          [oldSelf, self].map(volume, volume.?pools.orValue({}).map(pool, pool)
          + volume.?zones.orValue({}).transformList(zone, settings, settings.?pools.orValue({}).map(pool, pool)).flatten())
      - {name: removedPools, value: "pools[0].filter(pool, !(pool in pools[1]))"}
      - {name: module, value: "{'kind': 'SeaweedFS', 'flag': 'seaweedfs', 'users': ['Bucket'], 'pools': removedPools}"}
  - id: buckets-keep-endpoint
    title: Existing bucket users keep the old address of {object}
    on: update
    each: host
    require: self == oldSelf || unused
    message: >-
      The address of the S3 API is stored with a user's keys when they are issued, so buckets go on reporting the old host,
      which no longer answers. Give your clients the new one, or add the users again under new names.
    notInPlace: A new `host` does not reach the `endpoint` and `credentials` of existing bucket users.
