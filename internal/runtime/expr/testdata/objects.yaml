# Inputs for the rules in overrides/objects/, by type. `breaks` lists every rule that an input breaks.
# `trigger` is write unless given, and `old` makes it update. `finds` is what exists, by Kind/name: anything
# else is missing, or forbidden if `hidden` lists its kind. Without `finds` there is no cluster to ask.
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
  - {spec: {<<: *pods, backupClassName: cozy-default}, breaks: [kind-unbound-by-default]}
  - {spec: {<<: *pods, backupClassName: cozy-default}, finds: *cluster, breaks: [kind-unbound-by-default]}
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
  - {trigger: create, spec: *restore, finds: &backup {Backup/b: {spec: {applicationRef: *db}}}, breaks: [restore-overwrites, restore-rewrites-postgres], says: Postgres db}
  - {trigger: create, spec: &copy {<<: *restore, targetApplicationRef: {kind: Postgres, name: copy}}, breaks: [restore-overwrites, restore-rewrites-postgres], says: Postgres copy}
  - {trigger: create, spec: *copy, finds: *backup, breaks: [restore-overwrites, restore-rewrites-postgres, target-missing]}
  - {trigger: create, spec: {<<: *restore, targetApplicationRef: &vm {kind: VMInstance, name: vm}}, finds: *backup, breaks: [restore-overwrites]}
  - {trigger: create, spec: {<<: *restore, options: {targetNamespace: tenant-b}}, finds: {Backup/b: {spec: {applicationRef: *vm}}}, breaks: [restore-overwrites], says: VMInstance vm in tenant-b}
backup:
  - {trigger: destroy, spec: {driverMetadata: {velero.io/backup-name: a}}, breaks: [backup-erased]}
  - {trigger: destroy, breaks: [backup-forgotten]}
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
  - {old: {}, spec: &off {components: {b: {enabled: false}}}, breaks: [component-disabled], says: "These go: b."}
  - {old: *off, spec: *off}
  - {old: *tuned, spec: {}, breaks: [component-dropped], says: "values: a."}
  - {old: {}, spec: {variant: small}, finds: *source, breaks: [variant-changes], says: "These go: b."}
  - {old: {variant: small}, spec: {}, finds: *source, breaks: [variant-changes], says: has them all}
  - {old: {}, spec: {variant: big}, finds: *source, breaks: [variant-changes]}
  - {trigger: destroy, spec: *tuned, finds: *source, breaks: [package-uninstalled], says: "These go: a, b."}
  - {trigger: destroy, spec: *off, finds: *source, breaks: [package-uninstalled], says: "These go: a."}
  - {trigger: destroy, finds: {}, breaks: [package-uninstalled]}
package_source:
  - {spec: &one {variants: [{name: default, components: [{name: a, install: {namespace: cozy-a}}]}]}}
  - {spec: {variants: [{name: default, components: [{name: a, install: {}}]}]}, breaks: [install-namespace]}
  - {old: {}, spec: *one}
  - {old: *one, spec: {variants: [{name: default}]}, breaks: [components-removed], says: default/a}
application_definition:
  - {spec: {application: {openAPISchema: '{"type": "object"}'}}}
  - {spec: {application: {openAPISchema: ""}}}
  - {spec: {application: {openAPISchema: "type: object"}}, breaks: [schema-is-json]}
  - {spec: {application: {openAPISchema: "{} {}"}}, breaks: [schema-is-json]}
  - {spec: {application: {openAPISchema: "[]"}}, breaks: [schema-is-json]}
  - {spec: {application: {openAPISchema: "\uFEFF{}"}}, breaks: [schema-is-json]}
  - {trigger: destroy, spec: {application: {kind: Widget}}, breaks: [definition-removed], says: Widget}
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
