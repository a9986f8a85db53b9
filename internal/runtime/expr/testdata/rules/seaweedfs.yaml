SeaweedFS:
  - {name: seaweedfs, spec: {volume: {diskType: hdd, pools: {fast-1: {diskType: ssd}}, zones: {a: {pools: {A: {diskType: hdd}}}}}}}
  - {name: seaweedfs, spec: {topology: MultiZone, volume: {zones: {a: {pools: {p: {diskType: ssd}}}, b: {pools: {p: {diskType: ssd}}}, c: {}}}}}
  - {breaks: [fixed-name]}
  - {name: seaweedfs, spec: {topology: Client}, breaks: [client-needs-grpc-host]}
  - {name: seaweedfs, spec: {host: "*.a"}, breaks: [host-unquoted]}
  - {name: seaweedfs, spec: {filer: {grpcHost: "*.a"}}, breaks: [grpc-host-unquoted]}
  - {name: seaweedfs, spec: {replicationFactor: 0}, breaks: [replication-min]}
  - {name: seaweedfs, spec: {topology: MultiZone}, breaks: [multizone-needs-zones]}
  - {name: seaweedfs, spec: {topology: MultiZone, volume: {zones: {a: {}}}}, breaks: [replication-within-zones]}
  - {name: seaweedfs, spec: {topology: Client, filer: {grpcHost: a}, volume: {pools: {p: {diskType: ssd}}}}, breaks: [pools-simple-only]}
  - name: seaweedfs
    spec: {volume: {diskType: HDD, pools: {p-lock: {diskType: HDD}}}}
    breaks: [disk-type-format, pool-disk-type-differs, pool-disk-type-format, pool-name]
  - name: seaweedfs
    spec: {topology: MultiZone, volume: {diskType: hdd, zones: {a: {pools: {p: {diskType: hdd}, Q: {diskType: a}}}, a-p: {pools: {p: {diskType: ""}}}}}}
    breaks: [object-name-collision, object-name-format, zone-pool-collision, zone-pool-consistent, zone-pool-disk-type-differs, zone-pool-disk-type-format, zone-pool-name]
  - old: &volumes
      db: {storageClass: a}
      volume:
        storageClass: a
        pools: {p: {size: 2Gi, storageClass: a}}
        zones: {z: {size: 2Gi, storageClass: a, pools: {p: {size: 2Gi, storageClass: a}}}}
    spec: *volumes
  - old: *volumes
    spec:
      topology: MultiZone
      db: {size: 1Gi}
      volume:
        size: 1Gi
        pools: {p: {size: 1Gi, storageClass: b}}
        zones: {z: {size: 1Gi, storageClass: b, pools: {p: {size: 1Gi, storageClass: b}}}}
    lists: {}
    breaks: [storage-class-changes, topology-is-fixed, volume-shrinks]
  - {old: {volume: {replicas: 3}}, breaks: [fewer-volume-servers]}
  - {name: seaweedfs, spec: {topology: MultiZone, volume: {zones: {a: {}, West: {}}}}, breaks: [object-name-format]}
  - {name: seaweedfs, spec: {master: {replicas: 2}}, breaks: [masters-odd]}
  - {name: seaweedfs, spec: {master: {replicas: 1}, replicationFactor: 1, volume: {replicas: 1}}}
  - {name: seaweedfs, spec: {volume: {replicas: 1}}, breaks: [copies-need-servers]}
  - {name: seaweedfs, spec: {volume: {pools: {p: {diskType: ssd, replicas: 1}}}}, breaks: [copies-need-servers]}
  - {old: {}, spec: {replicationFactor: 1}, forbidden: [tenant-test/Bucket], breaks: [copies-of-old-objects]}
  - {release: v1.7, old: {master: {volumeSizeLimitMB: 1000}}, breaks: [volume-limit-lowered], says: at 1000}
  - {release: v1.7, old: {}, spec: {master: {volumeSizeLimitMB: 1000}}}
  - {destroy: true, apps: {}}
  - destroy: true
    apps: &bucket
      tenant-test/Bucket:
        - {metadata: {name: a, creationTimestamp: "2026-01-02T00:00:00Z", annotations: {terraform.cozystack.io/deletion-protection: "true"}}, spec: {storagePool: fast}}
    breaks: [module-holds-protected-data]
    says: Bucket tenant-test/a
  - old: &twoPools {volume: {pools: {fast: {diskType: ssd}, slow: {diskType: hdd}}}}
    spec: {volume: {pools: {fast: {diskType: ssd}}}}
    apps: *bucket
  - {old: *twoPools, spec: {volume: {pools: {slow: {diskType: hdd}}}}, apps: *bucket, breaks: [module-holds-protected-data]}
  - {old: {}, spec: &moved {host: s3.example.org, replicationFactor: 1}, apps: *bucket, breaks: [buckets-keep-endpoint, copies-of-old-objects]}
  - {name: seaweedfs, old: {}, spec: *moved, apps: {}}
  - name: seaweedfs
    old: {}
    spec: *moved
    apps:
      SeaweedFS: [{metadata: {name: seaweedfs, creationTimestamp: "2026-01-03T00:00:00Z"}}]
      tenant-test/Bucket: [{metadata: {name: older, creationTimestamp: "2026-01-02T00:00:00Z"}}]
  # Inherited settings
  - old: {volume: {pools: {p: {diskType: ssd, replicas: 5, size: 50Gi}}}}
    spec: {volume: {pools: {p: {diskType: ssd}}}}
    breaks: [fewer-volume-servers, inherited-size-shrinks]
    says: "fewer: pool p."
  - old: {topology: MultiZone, volume: {zones: {a: {replicas: 3, pools: {p: {diskType: ssd}}}}}}
    spec: {topology: MultiZone, volume: {zones: {a: {replicas: 3, pools: {p: {diskType: ssd, replicas: 2, size: 1Gi}}}}}}
    breaks: [fewer-volume-servers, inherited-size-shrinks]
    says: "fewer: pool p of zone a."
  - old: {topology: MultiZone, volume: {replicas: 3, zones: {a: {replicas: 3}}}}
    spec: {topology: MultiZone, volume: {replicas: 1, zones: {a: {replicas: 3, size: 50Gi}}}}
  - old: &inherits {volume: {storageClass: a, pools: {p: {diskType: ssd}}}}
    spec: {volume: {storageClass: a, pools: {p: {diskType: ssd, storageClass: b}}}}
    breaks: [inherited-class-changes]
  - {old: *inherits, spec: {volume: {storageClass: a, pools: {p: {diskType: ssd, storageClass: a}}}}}
