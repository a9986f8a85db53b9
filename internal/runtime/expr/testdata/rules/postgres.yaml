Postgres:
  - {spec: {users: {a: {password: b}}, databases: {d: {roles: {admin: [a]}}, e: {}}}}
  - {spec: {users: {postgres: {}}}, breaks: [user-postgres-reserved]}
  - {spec: {users: {postgres: {}}, bootstrap: {enabled: true}, backup: {s3CredentialsSecret: {name: s3}}}}
  - {spec: {postgresql: {parameters: {Archive_Command: a}}}, breaks: [parameter-blocked]}
  - {spec: {bootstrap: {enabled: true}, backup: {useSystemBucket: true}}, breaks: [bootstrap-vs-system-bucket]}
  - {spec: {bootstrap: {enabled: true}, backup: {s3AccessKey: a}}, breaks: [bootstrap-needs-credentials]}
  - {spec: {bootstrap: {enabled: true}, backup: {s3AccessKey: a, s3SecretKey: "?"}}}
  - {spec: {size: ""}, breaks: [size-required]}
  - {spec: {backup: {enabled: true, endpointURL: "@s3"}}, breaks: [backup-without-store]}
  - {spec: {backup: {enabled: true, endpointURL: "@s3", s3AccessKey: a, s3SecretKey: b}}, breaks: [endpoint-url-unquoted]}
  - {spec: {backup: {enabled: true, schedule: "0 0 2 * * *", s3AccessKey: a, s3SecretKey: b}}}
  - {spec: {backup: {schedule: "0 2 * * *"}}, breaks: [schedule-five-fields, schedule-without-backup], says: '"0 0 2 * * *"'}
  - {spec: {backup: {enabled: true, useSystemBucket: true, schedule: "@daily"}}, breaks: [schedule-vs-system-bucket]}
  - {spec: {users: {a: {password: "canary'"}}, databases: {d: {roles: {readonly: [a, b]}}}}, breaks: [password-quote, role-member-unknown], says: "users: b."}
  - {old: {databases: {d: {extensions: [a]}}}, spec: {databases: {d: {extensions: [b, a]}, e: {}}}}
  - {old: {databases: {d: {extensions: [uuid-ossp]}}}, spec: {databases: {d: {extensions: ['"uuid-ossp"']}}}}
  - {old: {databases: {d: {extensions: [a]}}}, spec: {databases: {d: {}}, bootstrap: {enabled: true}}, breaks: [bootstrap-after-creation, extension-stays]}
  - {old: {bootstrap: {enabled: true}}, spec: {bootstrap: {enabled: true}, users: {a: {}}}, breaks: [bootstrap-holds-changes]}
  - {spec: {users: {appUser: {}, app_user: {}, app.rw: {}}, databases: {App-DB_1: {}}}}
  - {spec: {users: {a@b: {}}}, breaks: [secret-key-format]}
  - {spec: {databases: {my db: {}}}, breaks: [database-name-pasted]}
  - {spec: {size: 500M, resources: {cpu: 64, memory: 512Mi}}}
  - {spec: {size: "20"}, breaks: [bytes-unit-slip]}
  - {spec: {size: -1Gi}, breaks: [bytes-unit-slip]}
  - {spec: {size: 0}, breaks: [volume-empty]}
  - {spec: {resources: {memory: 512m}}, breaks: [bytes-unit-slip]}
  - {spec: {resources: {cpu: "500"}}, breaks: [cores-unit-slip]}
  - {spec: {resources: {cpu: 500M}}, breaks: [cores-unit-slip]}
  - {spec: {resources: {cpu: 0.5m}}, breaks: [cores-unit-slip]}
  - {name: a2345678901234567890123456789012345678901}
  - {name: a23456789012345678901234567890123456789012, breaks: [name-too-long], says: at most 41}
  - {name: a23456789012345678901234567890123456789, spec: {external: true}}
  - {name: a234567890123456789012345678901234567890, spec: {external: true}, breaks: [name-too-long], says: at most 39}
  # What the operator refuses
  - {spec: {postgresql: {parameters: {wal_level: logical, max_connections: 200}}}}
  - {spec: {postgresql: {parameters: {wal_level: minimal, temp_tablespaces: a}}}, breaks: [parameter-fixed, wal-level-too-low]}
  - {spec: {replicas: 3, quorum: {minSyncReplicas: 2, maxSyncReplicas: 2}}}
  - {spec: {replicas: 2, quorum: {maxSyncReplicas: 2}}, breaks: [quorum-needs-standbys]}
  - {release: v1.7, spec: {replicas: 2, quorum: {maxSyncReplicas: 2}, autoscaling: {enabled: true}}}
  - {spec: {quorum: {minSyncReplicas: 1}}, breaks: [quorum-order]}
  - {old: {version: v15}, spec: {version: v17}, breaks: [major-upgrade]}
  - {old: {version: v14}, spec: {version: v15}, breaks: [major-upgrade-too-low]}
  - {old: {version: v14}, spec: {version: v14, replicas: 3}}
  # Names
  - {spec: {users: {pgadmin: {}, orders_rw: {}}, databases: {pgdata: {}, orders: {}}}}
  - {spec: {users: {pg_reader: {}}}, breaks: [user-name-reserved]}
  - {spec: {users: {streaming_replica: {}}}, breaks: [user-takes-replication-role]}
  - {spec: {users: {public: {}}}, breaks: [user-name-reserved]}
  - {spec: {users: {orders_admin: {}}, databases: {orders: {}}}, breaks: [user-named-like-role]}
  - {spec: {users: {app: {}}}, breaks: [user-app-reset]}
  - {version: v1.7.0, release: v1.7, spec: {users: {app: {}}}, breaks: [user-app-reset]}
  - {release: v1.7, spec: {users: {app: {}}}}
  - {spec: {databases: {template0: {}}}, breaks: [database-name-reserved]}
  - {spec: {databases: {template1: {}}}, breaks: [database-name-reserved]}
  - {spec: {databases: {postgres: {}}}, breaks: [database-name-reserved]}
  - {spec: {databases: {pg: {}}}, breaks: [database-name-reserved]}
  - {spec: {databases: {pg_data: {}}}, breaks: [database-name-reserved]}
  - {old: {databases: {postgres: {}, d: {}}}, spec: {databases: {postgres: {}}}}
  - {old: {databases: {postgres: {}}}, breaks: [built-in-database-removed], says: "Keep: postgres."}
  - {release: v1.7, old: {databases: {postgres: {}}}}
  # Removing a user
  - {old: {users: {a: {}}}, spec: {users: {a: {password: canary}, b: {}}}}
  - {old: {users: {a: {}, b-c: {password: canary}}}, spec: {users: {a: {}}}, breaks: [removed-user-stays], says: "Not dropped: b-c."}
  - {old: {version: v15, users: {b: {}}}, spec: {version: v15}, breaks: [removed-user-dropped]}
  - {old: {version: v15, users: {b-c: {}, appUser: {}}}, spec: {version: v15}, breaks: [removed-user-breaks-job], says: "Keep: appUser, b-c."}
  - {release: v1.7, old: {version: v15, users: {b-c: {}}}, spec: {version: v15}, breaks: [removed-user-orphans-objects]}
  - {release: v1.7, old: {users: {b: {}}}, breaks: [removed-user-orphans-objects]}
  # What later releases mend
  - {version: v1.6.3, spec: {bootstrap: {enabled: true}, backup: {useSystemBucket: true}}}
  - {release: v1.7, spec: {backup: {enabled: true, schedule: "0 2 * * *", s3AccessKey: a, s3SecretKey: b}, users: {a: {password: "canary'"}}}}
  - {old: &first {users: {a: {password: canary1}}}, spec: &second {users: {a: {password: canary2}}}}
  - {release: v1.7, old: *first, spec: *second, breaks: [password-cannot-rotate]}
  # Leaving recovery
  - old: &recovering {bootstrap: {enabled: true}}
    lists: {restorejobs: [{metadata: {name: a, creationTimestamp: "2026-01-01T00:00:00Z"}, status: {phase: Running, conditions: &purged [{type: TargetPurged, message: "Cluster tenant-test/postgres-demo is deleted"}]}}]}
    breaks: [restore-still-running]
  - old: *recovering
    lists: {restorejobs: [&failed {metadata: {name: a, creationTimestamp: "2026-01-01T00:00:00Z"}, status: {phase: Failed, conditions: *purged}}]}
    breaks: [restore-never-finished]
  - old: *recovering
    lists: {restorejobs: [*failed, {metadata: {name: b, creationTimestamp: "2026-01-02T00:00:00Z"}, status: {phase: Succeeded, conditions: *purged}}]}
  - {name: demo2, old: *recovering, lists: {restorejobs: [*failed]}}
  - {old: {bootstrap: {enabled: true}, backup: {useSystemBucket: true}}, lists: {restorejobs: []}, breaks: [restore-never-finished]}
  - {old: {bootstrap: {enabled: true}, backup: {useSystemBucket: true}}, spec: *recovering, lists: {restorejobs: [*failed]}}
  - {old: *recovering, forbidden: [restorejobs], breaks: [restore-still-running unread]}
  - old: *recovering
    forbidden: [restorejobs]
    lists: {pods: [{metadata: {name: a, labels: &instance {cnpg.io/cluster: postgres-demo, cnpg.io/podRole: instance}}, status: &ready {conditions: [{type: Ready, status: "True"}]}}]}
  - old: *recovering
    forbidden: [restorejobs]
    lists: {pods: [{metadata: {name: a, labels: *instance, deletionTimestamp: "2026-01-01T00:00:00Z"}, status: *ready}, {metadata: {name: b, labels: *instance}}]}
    breaks: [restore-still-running unread]
  # The operator has accepted the larger size, though the volume has not grown.
  - old: {size: 50Gi}
    status: *ready
    lists: {workloads: [{metadata: {name: pvc-a, labels: {workloads.cozystack.io/monitor: postgres-demo}}, status: {resources: {local.storageclass.storage.k8s.io/requests.storage: 10Gi}}}]}
    breaks: [volume-shrinks]
    says: at 50Gi or more
