# yaml-language-server: $schema=overrides.schema.json
kind: SeaweedFS
description: The S3 service that holds a tenant's buckets. Its name is `seaweedfs`, and the tenant's `seaweedfs` setting puts it to use.
module:
  reason: A tenant with seaweedfs set makes it.
fields:
  host: Public host name of the S3 API. Empty means `s3` under the tenant's domain.
  topology: >-
    Where the data lives. `Simple` uses one set of volume servers, `MultiZone` one for each of `volume.zones`,
    and `Client` the SeaweedFS at `filer.grpc_host`. The chart refuses a change once it is installed.
  replicationFactor: Number of copies of each object. With `MultiZone` they go to different zones, so there must be as many.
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
    warnOnRemove: The pool's volume servers are removed, and the buckets in it lose their objects.
  volume.pools.*.replicas: Number of volume servers. Unset means `volume.replicas`.
  volume.pools.*.size: Capacity of each server's volume. Unset means `volume.size`.
  volume.pools.*.storageClass: Storage class of the volumes. Unset means `volume.storage_class`.
  volume.zones: Zones that each get their own volume servers, by name. Only with `MultiZone`.
  volume.zones.*:
    warnOnRemove: The zone's volume servers are removed, and objects with no copy in another zone are lost.
  volume.zones.*.dataCenter: Data center that SeaweedFS files the zone under. Unset means the zone's name.
  volume.zones.*.nodeSelector: Labels of the zone's nodes, as YAML. Unset selects the nodes whose `topology.kubernetes.io/zone` is the zone's name.
  volume.zones.*.replicas: Number of volume servers. Unset means `volume.replicas`.
  volume.zones.*.size: Capacity of each server's volume. Unset means `volume.size`.
  volume.zones.*.storageClass: Storage class of the volumes. Unset means `volume.storage_class`.
  volume.zones.*.pools: More sets of volume servers in the zone, by the name that a bucket gives as `storage_pool`.
  volume.zones.*.pools.*:
    warnOnRemove: The pool's volume servers in this zone are removed, and objects with no copy in another zone are lost.
  volume.zones.*.pools.*.replicas: Number of volume servers. Unset means the zone's number.
  volume.zones.*.pools.*.size: Capacity of each server's volume. Unset means the zone's size.
  volume.zones.*.pools.*.storageClass: Storage class of the volumes. Unset means the zone's class.
  volume.zones.*.pools.*.diskType: Tag that steers a bucket's data to the pool. It differs from `volume.disk_type`, and is the same in every zone.
  volume.pools.*.diskType: Tag that steers a bucket's data to the pool, such as `ssd`. It differs from `volume.disk_type`.
outputs:
  endpoints:
    description: Address of the S3 API inside the cluster. Null with the topology `Client`.
    type: object({host = string, port = number})
    when: spec.topology != 'Client'
    value: |
      {'host': cluster.host(cluster.service('seaweedfs-s3').metadata.name), 'port': 8333}
    changesWith: [topology]
