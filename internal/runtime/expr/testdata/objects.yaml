# Inputs for the rules in overrides/objects/, by type. `breaks` lists every rule that an input breaks.
# `trigger` is write unless given, and `old` makes it update. `finds` is what exists, by Kind/name: anything
# else is missing, or forbidden if `hidden` lists its kind. Without `finds` there is no cluster to ask.
# A key of `finds` may start with another namespace. `version` is the one that the cluster shows. `also` adds to `breaks`.
backup_plan:
  - {spec: &plan {applicationRef: &db {kind: Postgres, name: db}, backupClassName: cozy-default, schedule: {cron: "0 2 * * *"}}}
  - {spec: *plan, finds: &cluster {Postgres/db: {}, Redis/db: {}, BackupClass/cozy-default: &class {spec: {strategies: [{application: {kind: Postgres}, strategyRef: {kind: CNPG}}]}}, BackupClass/pods: {spec: {strategies: [{application: {kind: Redis, apiGroup: ""}, strategyRef: {kind: Job}}]}}}}
  - {spec: *plan, name: Nightly, breaks: [name-format]}
  - {spec: *plan, name: a..b, breaks: [name-format]}
  - {spec: *plan, name: 0.nightly}
  - {spec: *plan, length: 54, finds: *cluster}
  - {spec: *plan, length: 55, breaks: [name-length]}
  - {spec: &pods {<<: *plan, applicationRef: {kind: Redis, name: db}, backupClassName: pods}, length: 47, finds: *cluster}
  - {spec: *pods, length: 48, finds: *cluster, breaks: [name-length-for-pods]}
  - {spec: *pods, length: 48, finds: {Redis/db: {}}, breaks: [backup-class-missing]}
  - {spec: {<<: *plan, applicationRef: {kind: ClickHouse, name: db}}, length: 48, breaks: [name-length-for-pods]}
  - {spec: {<<: *plan, schedule: {}}, breaks: [cron-never-fires]}
  - {spec: {<<: *plan, schedule: {cron: "0 0 2 * * *"}}, breaks: [cron-never-fires], says: found 6}
  - {spec: *plan, finds: {BackupClass/cozy-default: *class}, breaks: [application-missing]}
  - {spec: *plan, finds: {Postgres/db: {}, Option/backupclass: {spec: {items: [{value: cozy-default}]}}}, hidden: [BackupClass]}
  - {spec: *plan, finds: {Postgres/db: {}, Option/backupclass: {spec: {}}}, hidden: [BackupClass], breaks: [backup-class-missing]}
  - {spec: *plan, finds: {}, hidden: [BackupClass, Option, Postgres]}
  - {spec: {<<: *pods, backupClassName: cozy-default}, finds: {Redis/db: {}}, hidden: [BackupClass, Option]}
  - {spec: {<<: *pods, backupClassName: cozy-default}, finds: *cluster, breaks: [kind-unbound]}
  - {spec: &house {<<: *plan, applicationRef: {kind: ClickHouse, name: db}}, finds: {ClickHouse/db: {spec: {}}}, hidden: [BackupClass, Option], breaks: [backup-agent-off]}
  - {spec: *house, finds: &shared {ClickHouse/db: {spec: {backup: {enabled: true, useSystemBucket: true}}}}, hidden: [BackupClass, Option], breaks: [system-bucket-unreachable]}
  - {spec: *house, finds: *shared, hidden: [BackupClass, Option], version: v1.6.3}
  - spec: *plan
    finds: &failing
      <<: *cluster
      BackupJob/demo-1: {metadata: {creationTimestamp: "2026-01-01T02:00:00Z"}, spec: {planRef: {name: demo}}, status: {phase: Failed, message: full}}
      BackupJob/demo-2: {metadata: {creationTimestamp: "2026-01-02T02:00:00Z"}, spec: {planRef: {name: demo}}}
      BackupJob/manual: {metadata: {creationTimestamp: "2026-01-03T02:00:00Z"}, spec: {}, status: {phase: Succeeded}}
    breaks: [last-backup-failed]
    says: "demo-1 says: full"
  - {spec: *plan, finds: {<<: *failing, BackupJob/demo-3: {metadata: {creationTimestamp: "2026-01-03T02:00:00Z"}, spec: {planRef: {name: demo}}, status: {phase: Succeeded}}}}
  - {spec: {<<: *plan, backupClassName: pods}, finds: *cluster, breaks: [kind-unbound], says: "It binds: Redis."}
backup_job:
  - {spec: &job {applicationRef: *db, backupClassName: cozy-default}, length: 63, finds: {}}
  - {spec: *job, length: 64, breaks: [name-length]}
  - {trigger: create, spec: *job, finds: *cluster}
  - {trigger: create, spec: *job, finds: {<<: *cluster, Backup/demo: {}}, breaks: [backup-exists]}
  - {spec: *job, finds: {Backup/demo: {}}}
  - {trigger: create, spec: *job, finds: {}, breaks: [application-missing, backup-class-missing]}
restore_job:
  - {spec: &restore {backupRef: {name: b}}, finds: {}}
  - {spec: {backupRef: {name: ""}}, breaks: [backup-name-empty]}
  - {trigger: create, spec: *restore, breaks: [restore-overwrites]}
  - {trigger: create, spec: *restore, finds: {}, breaks: [backup-missing, restore-overwrites]}
  - {trigger: create, spec: &copy {<<: *restore, targetApplicationRef: {kind: Postgres, name: copy}}, breaks: [restore-overwrites, restore-rewrites-postgres], says: Postgres copy}
  # Postgres
  - {trigger: create, spec: *restore, finds: &orders {Pod/db-1: &longRunning {metadata: {creationTimestamp: "2026-01-01T00:00:00Z", labels: &instance {cnpg.io/cluster: postgres-db, cnpg.io/podRole: instance}}, spec: &on17 {containers: [{name: postgres, image: "example.org/postgresql:17.7"}]}}, Postgres/db: &v17 {spec: {version: v17}}, Backup/b: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-02T02:10:00Z"}, spec: {applicationRef: *db, strategyRef: {kind: CNPG, name: cozy-default-cnpg}, takenAt: "2026-01-02T02:00:00Z", driverMetadata: {cnpg.io/server-name: test-db, cnpg.io/destination-path: s3://b/db/}}, status: {phase: Ready}}}, also: &postgres [restore-overwrites, restore-point, restore-rewrites-postgres], says: newest archived state comes back}
  - {trigger: create, spec: *copy, finds: *orders, breaks: [target-missing], also: *postgres}
  - {trigger: create, spec: {<<: *restore, targetApplicationRef: {kind: MariaDB, name: copy}}, finds: {MariaDB/copy: {}, <<: *orders}, breaks: [target-kind], also: &any [restore-overwrites, restore-point]}
  - {trigger: create, spec: *restore, finds: {Pod/db-1: *longRunning, Postgres/db: *v17, Backup/b: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-02T02:10:00Z"}, spec: {applicationRef: *db, strategyRef: {kind: CNPG, name: cozy-default-cnpg}, takenAt: "2026-01-02T02:00:00Z", driverMetadata: {cnpg.io/server-name: test-db, cnpg.io/destination-path: s3://b/db/}}, status: {phase: Failed}}}, breaks: [backup-not-ready], also: *postgres}
  - {trigger: create, spec: *restore, finds: {Pod/db-1: *longRunning, Postgres/db: *v17, Backup/b: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-02T02:10:00Z"}, spec: {applicationRef: *db, strategyRef: {kind: CNPG, name: cozy-default-cnpg}, takenAt: "2026-01-02T02:00:00Z", driverMetadata: {cnpg.io/server-name: test-db, cnpg.io/destination-path: s3://b/db/}}, status: {phase: Ready, underlyingResources: {users: {ann: {password: canary}, bob: {}}}}}}, breaks: [restore-brings-passwords-back], also: *postgres, says: "users: ann."}
  - {trigger: create, spec: *copy, finds: {Postgres/copy: {metadata: &guard {annotations: {terraform.cozystack.io/deletion-protection: "true"}}, spec: {version: v17}}, <<: *orders}, breaks: [target-protected], also: *postgres, says: "Protected: Postgres copy."}
  - {trigger: create, spec: *restore, finds: {RestoreJob/other: {spec: *restore, status: {phase: Running}}, <<: *orders}, breaks: [target-busy], also: *postgres, says: other}
  - {trigger: create, spec: *restore, finds: {RestoreJob/other: {spec: *copy}, RestoreJob/demo: {spec: *restore}, RestoreJob/old: {spec: *restore, status: {phase: Failed}}, <<: *orders}, also: *postgres}
  - {trigger: create, spec: {<<: *restore, options: {recovery_time: "2026-01-03T00:00:00Z"}}, finds: *orders, breaks: [option-ignored], also: *postgres, says: "Postgres: recovery_time."}
  - {trigger: create, spec: {<<: *restore, options: {targetNamespace: tenant-b}}, finds: *orders, breaks: [option-ignored], also: *postgres, says: It overwrites Postgres db.}
  - {trigger: create, spec: {<<: *restore, options: {restoreTimeoutSeconds: "600"}}, finds: *orders, breaks: [option-type], also: *postgres}
  - {trigger: create, spec: {<<: *restore, options: {restoreTimeoutSeconds: 600, recoveryTime: null}}, finds: *orders, also: *postgres}
  - {trigger: create, spec: *restore, finds: &two {Backup/later: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-04T02:10:00Z"}, spec: {applicationRef: *db, strategyRef: {kind: CNPG, name: cozy-default-cnpg}, takenAt: "2026-01-04T02:00:00Z", driverMetadata: {cnpg.io/server-name: test-db, cnpg.io/destination-path: s3://b/db/}}, status: {phase: Ready}}, <<: *orders}, breaks: [newer-backup], also: *postgres, says: "backup, later."}
  - {trigger: create, spec: *restore, finds: *two, breaks: [newer-backup], also: *postgres, version: v1.7.2}
  - {trigger: create, spec: &timed {<<: *restore, options: {recoveryTime: "2026-01-03T00:00:00Z"}}, finds: *two, also: *postgres, says: as it was at the recoveryTime}
  - {trigger: create, spec: {<<: *restore, options: {recoveryTime: "2026-01-02 04:10:00.5+02"}}, finds: *two, also: *postgres}
  - {trigger: create, spec: {<<: *restore, options: {recoveryTime: "2026-01-02 04:09:59+02"}}, finds: *two, breaks: [recovery-time-before-backup], also: *postgres}
  - {trigger: create, spec: {<<: *restore, options: {recoveryTime: yesterday}}, finds: *orders, breaks: [recovery-time-format], also: *postgres}
  - {trigger: create, spec: {<<: *restore, options: {recoveryTime: "2999-01-01T00:00:00Z"}}, finds: *orders, breaks: [recovery-time-format], also: *postgres}
  - {trigger: create, spec: &early {<<: *restore, options: {recoveryTime: "2026-01-02T02:00:00Z"}}, finds: *orders, breaks: [recovery-time-before-backup], also: *postgres, says: "02:10:00Z"}
  - {trigger: create, spec: *early, finds: &earlier {Backup/a: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-01T02:10:00Z"}, spec: {applicationRef: *db, strategyRef: {kind: CNPG, name: cozy-default-cnpg}, takenAt: "2026-01-01T02:00:00Z", driverMetadata: {cnpg.io/server-name: test-db, cnpg.io/destination-path: s3://b/db/}}, status: {phase: Ready}}, <<: *orders}, also: *postgres}
  - {trigger: create, spec: *early, finds: *earlier, breaks: [recovery-time-before-backup], also: *postgres, version: v1.7.0}
  - {trigger: create, spec: *timed, finds: {Backup/last: {metadata: {resourceVersion: "1", creationTimestamp: "2026-03-01T02:10:00Z"}, spec: {applicationRef: *db, strategyRef: {kind: CNPG, name: cozy-default-cnpg}, takenAt: "2026-03-01T02:00:00Z", driverMetadata: {cnpg.io/server-name: test-db, cnpg.io/destination-path: s3://b/db/}}, status: {phase: Ready}}, <<: *two}, breaks: [recovery-time-expired], also: *postgres}
  - {trigger: create, spec: *timed, finds: {Backup/last: {metadata: {resourceVersion: "1", creationTimestamp: "2026-03-01T02:10:00Z"}, spec: {applicationRef: *db, strategyRef: {kind: CNPG, name: cozy-default-cnpg}, takenAt: "2026-03-01T02:00:00Z", driverMetadata: {cnpg.io/server-name: test-db, cnpg.io/destination-path: s3://b/db/}}, status: {phase: Ready}}, <<: *orders}, also: *postgres}
  - {trigger: create, spec: *copy, finds: &bucket {Postgres/copy: {spec: {version: v17, backup: {enabled: true, useSystemBucket: true}}}, <<: *orders}, breaks: [postgres-system-bucket], also: *postgres}
  - {trigger: create, spec: *copy, finds: *bucket, also: *postgres, version: v1.6.3}
  - {trigger: create, spec: *copy, finds: {Postgres/copy: {spec: {version: v17, backup: {enabled: true, destinationPath: s3://own/}}}, <<: *orders}, also: *postgres}
  - {trigger: create, spec: *copy, finds: {Postgres/copy: {spec: {version: v17, backup: {enabled: true, destinationPath: s3://b/db/}}}, <<: *orders}, breaks: [postgres-own-archive], also: *postgres}
  - {trigger: create, spec: *restore, finds: {Pod/db-1: *longRunning, Postgres/db: {spec: {version: v17, backup: {enabled: true}}}, Backup/b: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-02T02:10:00Z"}, spec: {applicationRef: *db, strategyRef: {kind: CNPG, name: cozy-default-cnpg}, takenAt: "2026-01-02T02:00:00Z", driverMetadata: {cnpg.io/server-name: test-db, cnpg.io/destination-path: s3://b/db/}}, status: {phase: Ready}}}, breaks: [postgres-own-archive], also: *postgres}
  - {trigger: create, spec: *copy, finds: &restored {Postgres/copy: {spec: {version: v17, bootstrap: {enabled: true, serverName: test-db, recoveryTime: ""}}}, <<: *orders}, breaks: [postgres-same-restore], also: *postgres}
  - {trigger: create, spec: {<<: *copy, options: {recoveryTime: "2026-01-03T00:00:00Z"}}, finds: *restored, also: *postgres}
  - {trigger: create, spec: *copy, finds: {<<: *orders, Pod/db-1: {}, Postgres/copy: &v18 {spec: {version: v18}}}, breaks: [postgres-version], also: *postgres, says: v17 or older}
  - {trigger: create, spec: *copy, finds: &upgraded {Postgres/db: *v18, Postgres/copy: *v17, Backup/b: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-02T02:10:00Z"}, spec: {applicationRef: *db, strategyRef: {kind: CNPG, name: cozy-default-cnpg}, takenAt: "2026-01-02T02:00:00Z", driverMetadata: {cnpg.io/server-name: test-db, cnpg.io/destination-path: s3://b/db/}}, status: {phase: Ready}}}, breaks: [postgres-version-unsure], also: *postgres}
  - {trigger: create, spec: *copy, finds: &noted {BackupJob/b: {metadata: {annotations: {terraform.cozystack.io/source-version: v17}}}, <<: *upgraded}, also: *postgres}
  - {trigger: create, spec: *restore, finds: *noted, breaks: [postgres-version], also: *postgres, says: which is of v17.}
  - {trigger: create, spec: *timed, finds: {Backup/db-v17-20260104-020000-abcd: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-04T02:10:00Z"}, spec: {applicationRef: *db, strategyRef: {kind: CNPG, name: cozy-default-cnpg}, takenAt: "2026-01-04T02:00:00Z", driverMetadata: {cnpg.io/server-name: test-db, cnpg.io/destination-path: s3://b/db/}}, status: {phase: Ready}}, <<: *upgraded}, breaks: [postgres-version], also: *postgres, says: v17 or older}
  - {trigger: create, spec: *copy, finds: {Postgres/copy: {spec: {version: v17}, status: {conditions: [{type: Ready, status: "False", message: "execution error at (db.yaml)"}]}}, <<: *orders}, breaks: [postgres-chart-fails], also: *postgres}
  - {trigger: create, spec: *restore, finds: {<<: *upgraded, Pod/db-1: *longRunning}, breaks: [postgres-version], also: *postgres, says: which is of v17.}
  - {trigger: create, spec: *restore, finds: {<<: *orders, Pod/db-1: {metadata: {creationTimestamp: "2026-01-03T00:00:00Z", labels: *instance}, spec: *on17}}, breaks: [postgres-version-unknown], also: *postgres}
  - {trigger: create, spec: *restore, finds: *orders, hidden: [Pod], version: v1.7.0, also: *postgres}
  - {trigger: create, spec: *restore, finds: {<<: *earlier, Pod/db-1: {}, BackupJob/a: {metadata: {annotations: {terraform.cozystack.io/source-version: v17}}}}, also: *postgres}
  - {trigger: create, spec: *copy, finds: {RestoreJob/empty: {}, RestoreJob/nameless: {spec: {backupRef: {name: ""}}}, RestoreJob/other: {spec: *copy}, Backup/empty: {}, Postgres/copy: *v17, <<: *orders}, breaks: [target-busy], also: *postgres}
  # Other databases
  - {trigger: create, spec: *restore, finds: &etcd {Etcd/db: {}, /TenantNamespace/tenant-test-a: {metadata: {labels: {namespace.cozystack.io/etcd: tenant-test}}}, /TenantNamespace/tenant-test-b: {metadata: {labels: {namespace.cozystack.io/etcd: tenant-test-b}}}, tenant-test-b/Kubernetes/k: {metadata: *guard}, Backup/b: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-02T02:10:00Z"}, spec: {applicationRef: {kind: Etcd, name: db}, strategyRef: {kind: Etcd, name: own}, takenAt: "2026-01-02T02:00:00Z"}, status: {phase: Ready}}}, also: *any}
  - {trigger: create, spec: *restore, finds: {tenant-test-a/Kubernetes/k: {metadata: *guard}, <<: *etcd}, breaks: [etcd-holds-protected-data], also: *any, says: "Protected: Kubernetes tenant-test-a/k."}
  - {trigger: create, spec: *restore, finds: &maria {MariaDB/db: {}, Backup/b: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-02T02:10:00Z"}, spec: {applicationRef: {kind: MariaDB, name: db}, strategyRef: {kind: MariaDB, name: own}, takenAt: "2026-01-02T02:00:00Z"}, status: {phase: Ready}}}, breaks: [restore-unverified], also: *any, says: "taken, at 2026-01-02T02:00:00Z"}
  - {trigger: create, spec: *restore, finds: {Backup/later: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-04T02:10:00Z"}, spec: {applicationRef: {kind: MariaDB, name: db}, strategyRef: {kind: MariaDB, name: own}, takenAt: "2026-01-04T02:00:00Z"}, status: {phase: Ready}}, <<: *maria}, breaks: [newer-backup], also: *any, version: v1.7.2}
  - {trigger: create, spec: *restore, finds: {Backup/other: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-04T02:10:00Z"}, spec: {applicationRef: *db, strategyRef: {kind: CNPG, name: cozy-default-cnpg}, takenAt: "2026-01-04T02:00:00Z", driverMetadata: {cnpg.io/server-name: test-db, cnpg.io/destination-path: s3://b/db/}}, status: {phase: Ready}}, <<: *maria}, also: *any, version: v1.7.2}
  - {trigger: create, spec: {<<: *restore, options: {recoveryTime: "2026-01-03T00:00:00Z"}}, finds: *maria, breaks: [option-ignored], also: *any, version: v1.7.2}
  - {trigger: create, spec: *restore, finds: &houses {ClickHouse/db: &agent {spec: {backup: {enabled: true}}}, Backup/b: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-02T02:10:00Z"}, spec: {applicationRef: {kind: ClickHouse, name: db}, strategyRef: {kind: Altinity, name: own}, takenAt: "2026-01-02T02:00:00Z"}, status: {phase: Ready}}}, also: *any}
  - {trigger: create, spec: *restore, finds: &twoHouses {Backup/later: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-04T02:10:00Z"}, spec: {applicationRef: {kind: ClickHouse, name: db}, strategyRef: {kind: Altinity, name: own}, takenAt: "2026-01-04T02:00:00Z"}, status: {phase: Ready}}, <<: *houses}, breaks: [newer-backup], also: *any, version: v1.7.0}
  - {trigger: create, spec: *restore, finds: *twoHouses, also: *any, version: v1.7.2}
  - {trigger: create, spec: {<<: *restore, targetApplicationRef: {kind: ClickHouse, name: copy}}, finds: {ClickHouse/copy: {spec: {}}, <<: *houses}, breaks: [clickhouse-copy-path, target-without-backup-agent], also: *any, says: clickhouse-db}
  - {trigger: create, spec: {<<: *restore, targetApplicationRef: {kind: ClickHouse, name: copy}}, finds: {ClickHouse/copy: {spec: {backup: {enabled: true, s3PathOverride: clickhouse-db}}}, <<: *houses}, also: *any}
  - {trigger: create, spec: {<<: *restore, targetApplicationRef: {kind: Etcd, name: copy}}, finds: {Etcd/copy: {}, Backup/b: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-02T02:10:00Z"}, spec: {applicationRef: {kind: Etcd, name: db}, strategyRef: {kind: Etcd, name: own}, takenAt: "2026-01-02T02:00:00Z"}, status: {phase: Ready}}}, breaks: [etcd-copy], also: *any}
  - {trigger: create, spec: *timed, finds: {MongoDB/db: {spec: {backup: {enabled: true, useSystemBucket: true}}}, Backup/b: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-02T02:10:00Z"}, spec: {applicationRef: {kind: MongoDB, name: db}, strategyRef: {kind: MongoDB, name: own}, takenAt: "2026-01-02T02:00:00Z"}, status: {phase: Ready}}}, breaks: [recovery-time-from-system-bucket], also: *any}
  - {trigger: create, spec: {<<: *restore, options: {speed: 1}}, finds: {Redis/db: {}, Backup/b: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-02T02:10:00Z"}, spec: {applicationRef: {kind: Redis, name: db}, strategyRef: {kind: Redis, name: own}, takenAt: "2026-01-02T02:00:00Z"}, status: {phase: Ready}}}, breaks: [option-unchecked], also: *any}
  # Machines and disks
  - {trigger: create, spec: *restore, finds: &machine {VMInstance/db: {}, VMDisk/boot: {}, Backup/b: &ofMachine {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-02T02:10:00Z"}, spec: {applicationRef: {kind: VMInstance, name: db}, strategyRef: {kind: Velero, name: own}, takenAt: "2026-01-02T02:00:00Z"}, status: {phase: Ready, underlyingResources: {dataVolumes: [{applicationName: boot}]}}}}, also: &inPlace [restore-overwrites, restore-point, restore-reverts-machine]}
  - {trigger: create, spec: *restore, finds: {Backup/b: {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-02T02:10:00Z"}, spec: {applicationRef: {kind: VMInstance, name: db}, strategyRef: {kind: Velero, name: cozy-default-velero-vminstance}, takenAt: "2026-01-02T02:00:00Z"}, status: {phase: Ready, underlyingResources: {dataVolumes: [{applicationName: boot}]}}}}, breaks: [velero-expired], also: *inPlace}
  - {trigger: create, spec: *restore, finds: {VMDisk/boot: {metadata: *guard}, Backup/b: *ofMachine}, breaks: [target-protected], also: *inPlace, says: VMDisk boot}
  - {trigger: create, spec: {<<: *restore, options: {keepOriginalPVC: false}}, finds: *machine, breaks: [velero-changes-nothing], also: *inPlace}
  - {trigger: create, spec: {<<: *restore, options: {failIfTargetExists: true}}, finds: *machine, breaks: [velero-target-exists], also: *inPlace}
  - {trigger: create, spec: {<<: *restore, targetApplicationRef: {kind: VMInstance, name: copy}}, finds: *machine, breaks: [velero-new-name], also: *inPlace}
  - {trigger: create, spec: &moved {<<: *restore, targetApplicationRef: {kind: VMInstance, name: copy}, options: {targetNamespace: tenant-b}}, finds: *machine, also: *any, says: VMInstance copy in the targetNamespace}
  - {trigger: create, spec: *moved, finds: {tenant-b/VMInstance/copy: {}, tenant-b/VMDisk/boot: {}, <<: *machine}, breaks: [velero-changes-nothing, velero-target-exists], also: *any}
  - {trigger: create, spec: *restore, finds: &disk {VMDisk/db: {}, Backup/b: &ofDisk {metadata: {resourceVersion: "1", creationTimestamp: "2026-01-02T02:10:00Z"}, spec: {applicationRef: {kind: VMDisk, name: db}, strategyRef: {kind: Velero, name: own}, takenAt: "2026-01-02T02:00:00Z"}, status: {phase: Ready}}}, breaks: [velero-changes-nothing], also: *any}
  - {trigger: create, spec: *restore, finds: {Backup/b: *ofDisk}, also: *any}
  - {trigger: create, spec: {<<: *restore, targetApplicationRef: {kind: VMDisk, name: copy}, options: {targetNamespace: tenant-b, keepOriginalPVC: true}}, finds: *disk, breaks: [option-ignored, velero-new-name], also: *any}
backup:
  - {trigger: destroy, spec: {driverMetadata: {velero.io/backup-name: a}}, breaks: [backup-erased]}
  - {trigger: destroy, breaks: [backup-forgotten]}
  - {trigger: destroy, spec: &redis {strategyRef: {kind: Redis}}, finds: {}, breaks: [backup-erased]}
  - {trigger: destroy, spec: *redis, finds: {Backup/demo: {metadata: {annotations: {backups.cozystack.io/skip-artifact-cleanup: "true"}}}}, breaks: [backup-forgotten]}
  - {trigger: destroy, spec: {strategyRef: {kind: MongoDB}}, finds: {}, version: v1.7.0, breaks: [backup-may-be-erased]}
backup_class:
  - {spec: &bound {strategies: [{strategyRef: {apiGroup: strategy.backups.cozystack.io, kind: CNPG, name: s}}]}, finds: {CNPG/s: {}}}
  - {spec: *bound, finds: {}, breaks: [strategy-missing]}
  - {spec: {strategies: [{strategyRef: {kind: CNPG, name: s}}]}, finds: {}, breaks: [strategy-group]}
  - {name: cozy-default, breaks: [shipped-class]}
security_group:
  - spec:
      attachments: [*db]
      ingress: [{fromApp: [*db], fromSG: [demo, web], fromCIDR: [10.0.0.0/8, 10.1.2.3/8, "::/0"], toPorts: [{ports: [{port: "65535", protocol: tcp}, {port: http-2}, {}]}]}]
      egress: [{toFQDNs: [{matchName: example.org}, {matchPattern: "*.example.org"}]}]
    finds: {Postgres/db: {}, SecurityGroup/web: {}}
  - {length: 64, breaks: [name-length]}
  - {spec: {attachments: [{kind: "", name: db}]}, breaks: [peer-format]}
  - {spec: {egress: [{toApp: [{kind: Postgres, name: "a b"}]}]}, breaks: [peer-format]}
  - {spec: {ingress: [{fromApp: [{kind: Kubernetes, name: Cluster}]}]}, breaks: [peer-name-reserved]}
  - {spec: {attachments: [*db], egress: [{toSG: [web]}]}, finds: {}, breaks: [peer-group-missing, peer-missing]}
  - {spec: {ingress: [{fromSG: [world]}]}, breaks: [peer-group-format]}
  - {spec: {egress: [{toCIDR: [10.0.0.0/33]}]}, breaks: [cidr-format]}
  - {spec: {egress: [{toCIDR: [10.0.0.1]}]}, breaks: [cidr-needs-prefix]}
  - {spec: {egress: [{toPorts: [{ports: [{port: 80-90}]}]}]}, breaks: [port-format]}
  - {spec: {ingress: [{toPorts: [{ports: [{port: "0", protocol: ICMP}]}]}]}, breaks: [port-format, protocol-format]}
  - {spec: {egress: [{toFQDNs: [{}]}]}, breaks: [fqdn-empty]}
package:
  - spec: &tuned {components: {a: {values: {password: canary}}}}
    finds: &source
      PackageSource/demo:
        spec:
          variants:
            - {name: default, components: [{name: a, install: {}}, {name: b, install: {}}, {name: chart}]}
            - {name: small, components: [{name: a, install: {}}]}
            - {name: empty}
  - {spec: *tuned, finds: {}, breaks: [source-missing]}
  - {spec: {variant: big}, finds: *source, breaks: [variant-missing], says: "default, empty, small"}
  - {spec: {components: {aa: {values: {password: canary}}}}, finds: *source, breaks: [component-unknown], says: "of: aa."}
  - {old: *tuned, spec: {variant: default, components: {a: {values: {other: canary}}}}, finds: *source}
  - {old: {}, spec: &off {components: {b: {enabled: false}}}, breaks: [component-disabled], says: "To be uninstalled: b."}
  - {old: *off, spec: *off}
  - {old: *tuned, spec: {}, breaks: [component-dropped], says: "values: a."}
  - {old: {}, spec: {variant: small}, finds: *source, breaks: [variant-changes], says: "To be uninstalled: b."}
  - {old: {variant: small}, spec: {}, finds: *source, breaks: [variant-changes], says: has them all}
  - {old: {}, spec: {variant: big}, finds: *source, breaks: [variant-changes]}
  - {trigger: destroy, spec: *tuned, finds: *source, breaks: [package-uninstalled], says: "To be uninstalled: a, b."}
  - {trigger: destroy, spec: *off, finds: *source, breaks: [package-uninstalled], says: "To be uninstalled: a."}
  - {trigger: destroy, finds: {}, breaks: [package-uninstalled]}
package_source:
  - {spec: &one {variants: [{name: default, components: [{name: a, install: {namespace: cozy-a}}]}]}}
  - {spec: {variants: [{name: default, components: [{name: a, install: {}}]}]}, breaks: [install-namespace]}
  - {old: {}, spec: *one}
  - {old: *one, spec: {variants: [{name: default}]}, breaks: [components-removed], says: default/a}
application_definition:
  - {spec: &defined {application: &widget {kind: Widget, plural: widgets, openAPISchema: '{"type": "object"}'}, release: {prefix: w-}}, finds: {ApplicationDefinition/demo: {spec: *defined}}}
  - {spec: {application: {kind: Widget, plural: widgets, openAPISchema: ""}}}
  - {spec: {application: {kind: Widget, plural: widgets, openAPISchema: "type: object"}}, breaks: [schema-is-json]}
  - {spec: {application: {kind: Widget, plural: widgets, openAPISchema: '{"exclusiveMinimum": 0}'}}, breaks: [schema-is-json], says: exclusiveMinimum must be}
  - {spec: {application: {kind: Widget, plural: a/b, openAPISchema: ""}}, breaks: [names-format]}
  - {spec: *defined, finds: {ApplicationDefinition/other: {spec: *defined}}, breaks: [kind-taken], says: is other.}
  - {spec: &dotted {application: *widget, release: {prefix: w.}}}
  - {spec: *dotted, version: v1.7.0, breaks: [prefix-with-dot]}
  - {old: *defined, spec: *defined}
  - {old: *defined, spec: *dotted, breaks: [applications-orphaned]}
  - {old: *defined, spec: {application: {kind: Gadget}, release: {prefix: w-}}, breaks: [applications-orphaned], says: Widget}
  - {trigger: destroy, spec: {application: {kind: Widget}}, breaks: [definition-removed], says: Widget}
vm_import_source:
  - {spec: {credentials: {password: canary, caCert: pem}, hosts: [{credentials: {insecureSkipVerify: true}}]}}
  - {spec: {credentials: {password: canary, insecureSkipVerify: false}}, breaks: [server-unverified]}
vm_import_task:
  - {trigger: create, spec: &import {sourceRef: {name: vc}, vms: [{id: vm-1, name: web}, {id: vm-2}]}, finds: {VMImportSource/vc: {}}}
  - {trigger: create, spec: *import, finds: {VMInstance/web: {}}, breaks: [machine-exists, source-missing]}
  - {trigger: destroy, spec: *import, finds: {VMImportTask/demo: {status: {phase: Succeeded}}}}
  - {trigger: destroy, spec: *import, finds: {VMImportTask/demo: {status: {phase: Transferring}}}, breaks: [import-aborted]}
tenant_gateway:
  - {spec: {certMode: dns01, dns01: {cloudflare: {}}}}
  - {spec: {certMode: dns01}, breaks: [dns01-settings]}
  - {spec: {certMode: dns01, dns01: {provider: route53, cloudflare: {}}}, breaks: [dns01-settings]}
  - {spec: {certMode: existingSecret}, breaks: [wildcard-secret]}
  - {name: cozystack, breaks: [shipped-gateway]}
  - {trigger: destroy, breaks: [gateway-removed]}
tenant_secret:
  - {spec: {data: {tls.crt: canary, .dockerconfigjson: canary}}}
  - {spec: {data: {a/b: canary}}, breaks: [key-format]}
