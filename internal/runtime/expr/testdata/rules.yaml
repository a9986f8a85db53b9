# Inputs for the rules in overrides/, by kind. `breaks` lists every rule that an input breaks.
# `old` makes a case an update. The release is v1.6.2, the name "demo" and the namespace "tenant-test" unless given.
BootBox:
  - {name: bootbox, namespace: tenant-root}
  - {breaks: [fixed-name, fixed-namespace]}
  - {name: bootbox, namespace: tenant-root, spec: {machines: [{hostname: Srv1}, {hostname: a}, {hostname: a}]}, breaks: [object-name-collision, object-name-format]}
Bucket:
  - {spec: {users: {app.ro: {}, "007": {}}}}
  - {spec: {users: {app_user: {}}}, breaks: [object-name-format], says: '"bucket-demo-app_user"'}
  - {spec: {users: {a: {}, a-credentials: {}}}, breaks: [object-name-collision]}
  - {spec: {users: "?"}}
  - {release: v1.5.4, name: a234567890123456789012345678901234567890123456}
  - {name: a234567890123456789012345678901234567890123}
  - {name: a2345678901234567890123456789012345678901234, breaks: [name-likely-too-long], says: at most 43}
  - {spec: {storagePool: "a: b"}, breaks: [part-unquoted]}
  - {namespace: tenant-root, others: {tenant-root/Tenant/root: {seaweedfs: false}}, breaks: [object-store-missing]}
  - {namespace: tenant-root, others: {tenant-root/Tenant/root: {}, tenant-root/SeaweedFS/seaweedfs: {}}}
  - {namespace: tenant-a-b, others: {tenant-root/Tenant/root: {}, tenant-root/Tenant/a: {seaweedfs: true}, tenant-a/Tenant/b: {}}}
  - {namespace: tenant-a-b, others: {tenant-root/Tenant/root: {}, tenant-root/Tenant/a: {seaweedfs: "?"}, tenant-a/Tenant/b: {}}}
  - {namespace: tenant-a-b, others: {tenant-root/Tenant/root: {}, tenant-root/Tenant/a: {}, tenant-a/Tenant/b: {}}, breaks: [object-store-missing]}
ClickHouse:
  - {spec: {backup: {enabled: true, schedule: "0 2 * * *"}, users: {app: {}}}}
  - {spec: {backup: {enabled: true, s3Region: ""}}, breaks: [backup-inline-fields-required]}
  - {spec: {backup: {enabled: true, s3AccessKey: "", s3CredentialsSecret: {name: s3}}}}
  - {spec: {backup: {enabled: true, s3AccessKey: "", s3CredentialsSecret: {name: s3}, schedule: "0 2 * * *"}}, breaks: [backup-schedule-fields-required]}
  - {spec: {backup: {enabled: true, useSystemBucket: true, s3AccessKey: "", schedule: "0 2 * * *"}}}
  - {spec: {backup: {enabled: true, useSystemBucket: true, s3PathOverride: a}}, breaks: [path-override-vs-system-bucket]}
  - {spec: {backup: {useSystemBucket: true, s3PathOverride: a}}}
  - {spec: {backup: {enabled: true, s3SecretKey: "*a"}}}
  - {spec: {backup: {enabled: true, s3SecretKey: "*a", schedule: "0 2 * * *"}}, breaks: [backup-unquoted]}
  - {spec: {users: {backup: {}}}, breaks: [user-backup-reserved]}
  - {old: {}, spec: {shards: 2, size: 20Gi}}
  - {old: {shards: 2}, spec: {size: 1Gi, logStorageSize: 1Gi, clickhouseKeeper: {size: 1Mi}}, breaks: [fewer-shards, volume-shrinks]}
  - {spec: {users: {App_1.x: {}}}}
  - {spec: {users: {a@b: {}}}, breaks: [secret-key-format]}
  - {old: {clickhouseKeeper: {enabled: false}}, spec: {replicas: 3, clickhouseKeeper: {replicas: 1}}}
  - {old: {}, spec: {clickhouseKeeper: {enabled: false}}, breaks: [keeper-shrinks]}
  - {old: {}, spec: {replicas: 1, clickhouseKeeper: {replicas: 1}}, breaks: [fewer-replicas, keeper-shrinks]}
  - {name: a2345678901234567890123456789012345, spec: {backup: {enabled: true, schedule: "0 2 * * *"}}, breaks: [name-likely-too-long, name-too-long], says: at most 34}
  - {name: a2345678901234567}
  - {name: a23456789012345678, breaks: [name-likely-too-long], says: at most 17}
  - {name: a234567890123456789012, spec: {clickhouseKeeper: {enabled: false}}}
  - {name: a2345678901234567890123, spec: {clickhouseKeeper: {enabled: false}}, breaks: [name-likely-too-long], says: at most 22}
  - {spec: {clickhouseKeeper: {resourcesPreset: null}}, breaks: [null-drops-needed-default]}
  - {spec: {clickhouseKeeper: {enabled: false, resourcesPreset: null}}}
ComputePlane:
  - {release: pr-3797, name: computeplane}
  - {release: pr-3797, name: computeplane, spec: {nodeGroups: {a: {roles: [ingress-nginx]}, b: {}}}}
  - {release: pr-3797, spec: {nodeGroups: {a: {roles: [ingress-nginx], maxReplicas: 0}}}, breaks: [fixed-name, ingress-group-required]}
Etcd:
  - {name: etcd}
  - {breaks: [fixed-name]}
  - {name: etcd, release: v1.5.4, spec: {backup: {enabled: true, s3AccessKey: a, s3SecretKey: b, endpointURL: "http://s3", destinationPath: "s3://b/p/"}}}
  - {name: etcd, release: v1.5.4, spec: {backup: {enabled: true, destinationPath: "s3://b//p"}}, breaks: [backup-destination-format, backup-fields-required]}
  - {name: etcd, spec: {size: 0}, breaks: [size-is-text, volume-empty]}
  - {name: etcd, spec: {size: 10G}, breaks: [size-unit-unknown]}
ExternalDNS:
  - {spec: {provider: aws}}
  - {breaks: [provider-required]}
  - {old: {policy: sync}, spec: {policy: sync}}
  - {old: {}, spec: {policy: sync}, breaks: [policy-deletes-records]}
  - {spec: {provider: aws, azure: null}}
  - {spec: {provider: aws, aws: null}, breaks: [provider-settings-needed]}
FoundationDB:
  - {}
  - {spec: {cluster: {faultDomain: {key: "@zone"}}}, breaks: [fault-domain-key-unquoted]}
  - {old: {}, spec: {cluster: {version: 7.3.100}}}
  - {old: {}, spec: {cluster: {version: 7.1.67}, storage: {size: 1Gi}}, breaks: [version-downgrade, volume-shrinks]}
Harbor:
  - {breaks: [scanner-needs-storage-class]}
  - {spec: {storageClass: replicated}}
  - {spec: {trivy: {enabled: false}}}
  - {old: {storageClass: a}, spec: {storageClass: a, host: b}}
  - {old: {}, spec: {trivy: {enabled: false}}}
  - {old: {}, spec: {trivy: {size: 1Mi}, database: {size: 1Mi}, redis: {size: 1Mi}}, breaks: [scanner-blocks-update, volume-shrinks]}
  - {name: a2345678901234567890123456789012345, spec: {storageClass: a}}
  - {name: a23456789012345678901234567890123456, spec: {storageClass: a}, breaks: [name-too-long], says: at most 35}
HTTPCache:
  - {old: {}, spec: {nginx: {replicas: 3}}}
  - {old: {}, spec: {nginx: {replicas: 1}}, breaks: [fewer-caches]}
  - {name: a2345678901234567890123456789012345678}
  - {name: a23456789012345678901234567890123456789, breaks: [name-too-long], says: at most 38}
Ingress:
  - {name: ingress, spec: {cloudflareProxy: true}}
  - {spec: {cloudflareProxy: true, proxyProtocol: true}, breaks: [cloudflare-vs-proxy-protocol, fixed-name]}
Kafka:
  - old: {topics: [{name: a, partitions: 2}, {name: b, partitions: 1}]}
    spec: {topics: [{name: b, partitions: 1}, {name: a, partitions: 3}, {name: c, partitions: 1}]}
  - old: {topics: [{name: a, partitions: 1}, {name: b, partitions: 2}]}
    spec: {topics: [{name: b, partitions: 1}]}
    breaks: [fewer-partitions, topic-removed]
    says: "These go: a."
  - {old: {topics: [{name: a, partitions: 1}]}, breaks: [topic-removed]}
  - {old: {}, spec: {kafka: {replicas: 1, size: 1Gi}, zookeeper: {replicas: 1, size: 1Gi}}, breaks: [fewer-brokers, fewer-zookeepers, volume-shrinks]}
  - {spec: {topics: [{name: orderEvents, replicas: 3}, {name: app.log_1, replicas: 1}]}}
  - {spec: {topics: [{name: a, replicas: 4}]}, breaks: [topic-needs-brokers]}
  - {spec: {topics: [{name: a_, replicas: 1}]}, breaks: [object-name-format]}
  - {spec: {topics: [{name: orderEvents, replicas: 1}, {name: order_events, replicas: 1}]}, breaks: [object-name-collision]}
  - {name: a234567890123456789012345678901234567890}
  - {name: a2345678901234567890123456789012345678901, breaks: [name-likely-too-long], says: at most 40}
  - {name: a2345678901234567890123456789012, spec: {external: true}}
  - {name: a23456789012345678901234567890123, spec: {external: true}, breaks: [name-likely-too-long], says: at most 32}
Kubernetes:
  - {name: a23456789012345678901234567890123, breaks: [name-likely-too-long]}
  - {name: a2345678901234567890123456789012, release: next, breaks: [name-likely-too-long]}
  - {name: a23456789012345678901234567890123, release: next, breaks: [name-leaves-room-for-pools, name-likely-too-long]}
  - {spec: {host: "*.example.org"}, breaks: [host-unquoted]}
  - {spec: {nodeGroups: {a: {resources: {cpu: 2}}}}, breaks: [resources-both-or-neither]}
  - {spec: {nodeGroups: {a: {resources: {cpu: 2}}}}, release: v1.5.4, breaks: [resources-both-or-neither]}
  - {spec: {nodeGroups: {a: {resources: {cpu: 2, memory: "?"}}}}}
  - {spec: {nodeGroups: {a: {resources: {cpu: 0}}, b: {instanceType: "", resources: {cpu: 2}}}}}
  - {spec: {nodeGroups: {a: {instanceType: "", kubelet: {evictionHardMemory: 7%}}}}, breaks: [kubelet-memory-needs-size]}
  - {spec: {nodeGroups: {a: {ephemeralStorage: ""}}}, breaks: [no-ephemeral-storage]}
  - {spec: {nodeGroups: {a: {maxUnhealthy: "0", nodeStartupTimeout: 1h30m}}, nodeHealthCheck: {maxUnhealthy: half}}}
  - {spec: {nodeGroups: {a: {maxUnhealthy: "0"}, b: {}}, nodeHealthCheck: {maxUnhealthy: half}}, breaks: [default-max-unhealthy-format]}
  - {spec: {nodeHealthCheck: {maxUnhealthy: half, nodeStartupTimeout: soon}}, breaks: [default-max-unhealthy-format, startup-timeout-format]}
  - {spec: {nodeGroups: {a: {maxUnhealthy: "", nodeStartupTimeout: "10"}}}, breaks: [max-unhealthy-format, startup-timeout-format]}
  - {spec: {version: v1.30}, breaks: [talos-version-matrix]}
  - {spec: {talos: {imageFactoryURL: "@factory"}}, breaks: [image-factory-url-unquoted]}
  - {release: pr-3797, spec: {talos: {imageFactoryCA: " \n"}}}
  - {release: pr-3797, spec: {talos: {imageFactoryCA: "-----begin certificate-----\r\nQUJD\r\n-----END CERTIFICATE-----\r\n"}}}
  - {release: pr-3797, spec: {talos: {imageFactoryCA: "-----BEGIN RSA PRIVATE KEY-----\ncanary"}}, breaks: [image-factory-ca-no-key]}
  - {release: pr-3797, spec: {talos: {imageFactoryCA: "canary\n-----BEGIN CERTIFICATE-----\nQUJD\n-----END CERTIFICATE-----"}}, breaks: [image-factory-ca-pem]}
  - spec:
      controlPlane:
        apiServer:
          extraArgs: [--oidc-client-id=a]
          extraVolumes: [{name: authentication-config, secret: {}}, {name: b, configMap: {name: b}}]
          extraVolumeMounts: [{name: b, mountPath: /b}]
  - {spec: {controlPlane: {apiServer: {extraVolumes: [{secret: {}}]}}}, breaks: [volume-name-required]}
  - {spec: {controlPlane: {apiServer: {extraVolumes: [{name: talos-ca, secret: {}}]}}}, breaks: [volume-name-reserved]}
  - {spec: {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {}}, {name: a, secret: {}}]}}}, breaks: [volume-name-unique]}
  - {spec: {controlPlane: {apiServer: {extraVolumes: [{name: a, secret: {}, configMap: {}}]}}}, breaks: [volume-one-source]}
  - {spec: {controlPlane: {apiServer: {extraVolumes: [{name: a, hostPath: {}}]}}}, breaks: [volume-one-source]}
  - {spec: {controlPlane: {apiServer: {extraVolumeMounts: [{mountPath: /a}]}}}, breaks: [mount-name-required]}
  - {spec: {controlPlane: {apiServer: {extraVolumeMounts: [{name: a}]}}}, breaks: [mount-needs-volume]}
  - {spec: {controlPlane: {apiServer: {extraVolumeMounts: [{name: a}], extraVolumes: ["?"]}}}}
  - {spec: {oidc: {mode: System}, controlPlane: {apiServer: {extraArgs: [--v=2]}}}}
  - {spec: {oidc: {mode: System}, controlPlane: {apiServer: {extraArgs: [--authentication-config=/a]}}}, breaks: [oidc-reserved-args]}
  - {spec: {oidc: {mode: System}, controlPlane: {apiServer: {extraVolumes: [{name: authentication-config, secret: {}}]}}}, breaks: [oidc-reserved-volume]}
  - {spec: {oidc: {mode: CustomConfig, customConfig: {secretRef: {name: a}}}}}
  - {spec: {oidc: {mode: CustomConfig}}, breaks: [oidc-custom-config-required]}
  - {spec: {oidc: {mode: CustomConfig, customConfig: {config: canary, secretRef: {name: a}}}}, breaks: [oidc-custom-config-exclusive]}
  - {spec: {addons: {hami: {enabled: true}, gpuOperator: {enabled: true}, ouroboros: {enabled: true}, ingressNginx: {enabled: true}}}}
  - {spec: {addons: {hami: {enabled: true}}}, breaks: [hami-needs-gpu-operator]}
  - {spec: {addons: {ouroboros: {enabled: true}}}, breaks: [ouroboros-needs-ingress]}
  - {spec: {addons: {ouroboros: {valuesOverride: {ouroboros: {controller: {gatewayApi: {enabled: "no"}}}}}}}}
  - {spec: {addons: {ouroboros: {valuesOverride: {ouroboros: {controller: {gatewayApi: {enabled: "Yes"}}}}}}}, breaks: [ouroboros-gateway-api]}
  - {spec: {addons: {ouroboros: {valuesOverride: {ouroboros: {controller: {gatewayApi: {enabled: true}}}}}}}, breaks: [ouroboros-gateway-api]}
  - {spec: {addons: {ouroboros: {valuesOverride: {ouroboros: {controller: text}}}}}, breaks: [ouroboros-override-shape]}
  - {spec: {addons: {ingressNginx: {enabled: true}}, nodeGroups: {a: {}}}, breaks: [ingress-needs-role]}
  - {spec: {addons: {ingressNginx: {enabled: true}}, nodeGroups: {a: {roles: ["?"]}}}}
  - {old: {}, spec: {nodeGroups: {md0: {}, a: {}}}}
  - {old: {}, spec: {nodeGroups: {a: {}}}, breaks: [implicit-group-deleted]}
  - {old: {}, spec: {nodeGroups: {a: {}}}, release: v1.5.4}
  - {old: {}, spec: {nodeGroups: {a: {}}}, release: next}
  - {old: {nodeGroups: {md0: {}}}, spec: {nodeGroups: {md0: {roles: [], maxReplicas: 3}, a: {}}}}
  - {old: {nodeGroups: {a: {}}}, breaks: [implicit-group-returns]}
  - {old: {nodeGroups: {a: {}}}, spec: {nodeGroups: {a: {diskSize: 30Gi}}}, breaks: [nodes-replaced]}
  - {old: {}, spec: {version: v1.34, host: a.example.org}, breaks: [host-changes, version-downgrade]}
  - {old: {version: v1.34}, spec: {talos: {version: v1.13.9}}, breaks: [talos-replaces-nodes]}
  - {old: {version: v1.33}, spec: {version: v1.35}, breaks: [version-skips-minor], says: to v1.34 and}
  - {old: {}, spec: {addons: {velero: {enabled: true}}}}
  - {old: {addons: {velero: {enabled: true}}}, breaks: [addon-turned-off]}
  - {spec: {nodeGroups: {a2345678901234567890123456789012345678901234567: {}}}}
  - {spec: {nodeGroups: {a23456789012345678901234567890123456789012345678: {}}}, breaks: [object-name-format]}
  - {spec: {nodeGroups: {gpuNodes: {}}}, breaks: [object-name-format]}
  - {spec: {nodeGroups: {a: {diskSize: "20"}}}, breaks: [bytes-unit-slip]}
  - {name: a2345678901234567890123456789}
  - {name: a23456789012345678901234567890, breaks: [name-likely-too-long], says: at most 29}
KubernetesNodes:
  - {name: a-b-c, spec: {cluster: a}}
  - {name: a-b, breaks: [cluster-required]}
  - {name: ab, spec: {cluster: a}, breaks: [name-prefix]}
  - {name: ab, spec: {cluster: "?"}}
  - {name: a-b, spec: {cluster: a}, parent: {version: v1.35, nodeGroups: {}}}
  - {name: a-md0, spec: {cluster: a}, parent: {version: v1.35, nodeGroups: {b: {}}}}
  - {name: a-md0, spec: {cluster: a}, parent: {version: v1.35, nodeGroups: {}}, breaks: [name-collides]}
  - {name: a-b, spec: {cluster: a}, parent: {version: v1.34, nodeGroups: {b: {}}}, breaks: [name-collides, version-ahead-of-cluster], says: Set it to v1.34}
  - {name: a-b, spec: {cluster: a, resources: {memory: 2Gi}}, breaks: [resources-both-or-neither]}
  - {name: a-b, spec: {cluster: a, kubelet: {systemReservedMemory: "1e8", kubeReservedMemory: 0.5Gi, systemReservedCpu: "0.001", kubeReservedCpu: ""}}}
  - {name: a-b, spec: {cluster: a, kubelet: {kubeReservedMemory: 100m}}, breaks: [reserved-memory-format]}
  - {name: a-b, spec: {cluster: a, kubelet: {kubeReservedCpu: 1.5m}}, breaks: [reserved-cpu-format]}
  - {name: a-b, spec: {cluster: a, kubelet: {kubeReservedMemory: 0Mi}}, breaks: [reserved-positive]}
  - {name: a-b, spec: {cluster: a, kubelet: {systemReservedCpu: "0.0009"}}, breaks: [reserved-positive]}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionHardMemory: "0", evictionSoftMemory: 1Gi}}}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionHardMemory: "", evictionSoftMemory: 100%}}}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionHardMemory: .5%}}, breaks: [eviction-format]}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionHardMemory: 100Mi}}, breaks: [eviction-same-unit]}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionHardMemory: 0%}}, breaks: [eviction-percent-range]}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionSoftMemory: 100.5%}}, breaks: [eviction-percent-range]}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionHardMemory: 10%}}, breaks: [eviction-hard-below-soft]}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionHardMemory: 1Gi, evictionSoftMemory: 1024Mi}}, breaks: [eviction-hard-below-soft]}
  - {name: a-b, spec: {cluster: a, resources: {cpu: 101m, memory: 551Mi}}, breaks: [whole-cores]}
  - {name: a-b, spec: {cluster: a, resources: {cpu: 1, memory: 550Mi}}, breaks: [reserved-memory-fits]}
  - {name: a-b, spec: {cluster: a, resources: {cpu: 100m, memory: 1Gi}}, breaks: [reserved-cpu-fits, whole-cores]}
  - {name: a-b, spec: {cluster: a, resources: {cpu: 2, memory: 10Gi}, kubelet: {kubeReservedMemory: 9011Mi, kubeReservedCpu: 1899m}}}
  - {name: a-b, spec: {cluster: a, resources: {cpu: 2, memory: 10Gi}, kubelet: {kubeReservedMemory: 9012Mi}}, breaks: [reserved-memory-fits]}
  - {name: a-b, spec: {cluster: a, resources: {cpu: 2, memory: 10Gi}, kubelet: {kubeReservedCpu: "1.9"}}, breaks: [reserved-cpu-fits]}
  - {name: a-b, spec: {cluster: a, instanceType: ""}}
  - {name: a-b, spec: {cluster: a, instanceType: "", kubelet: {evictionSoftMemory: 10%}}, breaks: [kubelet-memory-needs-size]}
  - {name: a-b, spec: {cluster: a, instanceType: "", kubelet: {kubeReservedCpu: 1m}}, breaks: [kubelet-cpu-needs-size]}
  - {name: a-b, spec: {cluster: a, instanceType: u1.nano, minReplicas: 11}, breaks: [instance-type-too-small, replicas-order]}
  - {name: a-b, spec: {cluster: a, maxUnhealthy: "-1", nodeStartupTimeout: 5 min}, breaks: [max-unhealthy-format, startup-timeout-format]}
  - {name: a-b, release: next, spec: {cluster: a, osImage: {builtin: {}}}}
  - {name: a-b, release: next, spec: {cluster: a, osImage: {builtin: {}, factory: {}}}, breaks: [os-image-one-source]}
  - {name: a-b, release: next, spec: {cluster: a, readyFalseTimeout: 0s, readyUnknownTimeout: 1.5h, maxNodeProvisionTime: "30"}, breaks: [duration-format]}
  - {name: a-b, release: next, spec: {cluster: a, podCpuLimit: 2}, breaks: [pod-cpu-needs-resources]}
  - {name: a-b, release: next, spec: {cluster: a, instanceType: "", podCpuLimit: 0, podCpuRequest: 0}}
  - {name: a-b, release: next, spec: {cluster: a, resources: {cpu: 2, memory: 4Gi}, podCpuLimit: 2, podCpuRequest: 2000m}}
  - {name: a-b, release: next, spec: {cluster: a, instanceType: "", podCpuLimit: 0}, breaks: [pod-cpu-limit-range]}
  - {name: a-b, release: next, spec: {cluster: a, instanceType: "", podCpuLimit: 1, podCpuRequest: 0}, breaks: [pod-cpu-request-range]}
  - {name: a-b, release: next, spec: {cluster: a, instanceType: "", podCpuLimit: 1, podCpuRequest: 2}, breaks: [pod-cpu-request-range]}
  - {old: {}, spec: {maxReplicas: 3}}
  - {old: {version: v1.34}, spec: {roles: [a]}, breaks: [nodes-replaced]}
  - {name: a-b, spec: {cluster: a, instanceType: "*a", roles: [GPU_1, a b]}, breaks: [instance-type-unquoted, role-format]}
MariaDB:
  - {spec: {backup: {enabled: true}, users: {a: {maxUserConnections: 1}, b: {maxUserConnections: 1, password: "p@ss:w#rd*"}}}}
  - {spec: {backup: {s3Bucket: "", resticPassword: "@a"}}}
  - {spec: {backup: {enabled: true, cleanupStrategy: ""}}, breaks: [backup-fields-required]}
  - {spec: {backup: {enabled: true, resticPassword: "@canary"}}, breaks: [backup-unquoted]}
  - {spec: {users: {a: {maxUserConnections: 1, password: "canary: b"}}}, breaks: [password-unquoted]}
  - {spec: {users: {a: {maxUserConnections: 1, password: "canary #b"}}}, breaks: [password-altered]}
  - {spec: {users: {a: {maxUserConnections: 1, password: "1234"}}}, breaks: [password-altered]}
  - {old: {version: v10.6}, spec: {version: v10.11, replicas: 3}}
  - {old: {}, spec: {version: v10.11, replicas: 1}, breaks: [services-change, version-downgrade]}
  - {spec: {users: {app_user: {}, 1st: {}}, databases: {app_db: {roles: {admin: [app_user], readonly: [1st]}}}}}
  - {spec: {users: {Report: {}}}, breaks: [object-name-format], says: mariadb-demo-Report}
  - {spec: {users: {a/b: {}}}, breaks: [object-name-format, secret-key-format]}
  - {spec: {databases: {a-b: {}, a_b: {}}}, breaks: [object-name-collision]}
  - {spec: {databases: {a: {roles: {admin: [b-c]}}, a-b: {roles: {readonly: [c]}}}}, breaks: [object-name-collision], says: mariadb-demo-a-b-c}
  - {spec: {databases: {"2024": {}}}, breaks: [key-is-no-text]}
  - {spec: {users: {"no": {}}}, breaks: [key-is-no-text]}
  - {name: a234567890123456789012345678901234567, spec: {backup: {enabled: true}}}
  - {name: a2345678901234567890123456789012345678, spec: {backup: {enabled: true}}, breaks: [name-too-long], says: at most 37}
  - {name: a2345678901234567890123456789012345678901234}
  - {name: a23456789012345678901234567890123456789012345, breaks: [name-likely-too-long], says: at most 44}
MongoDB:
  - {spec: {users: {a: {}}, databases: {d: {}, e: {roles: {readonly: [a]}}}, backup: {endpointURL: "@s3"}}}
  - {spec: {users: {a: {}}, databases: {d: {roles: {admin: ["?"]}}}}}
  - {spec: {users: {a: {}}, databases: {d: {}}}, breaks: [user-needs-role]}
  - {spec: {backup: {enabled: true, s3AccessKey: a}}, breaks: [s3-credentials-required]}
  - {spec: {backup: {s3AccessKey: a, s3SecretKey: b}, bootstrap: {enabled: true, backupName: a}}}
  - {spec: {backup: {s3AccessKey: a, s3SecretKey: b}, bootstrap: {enabled: true}}, breaks: [bootstrap-fields-required]}
  - {spec: {backup: {enabled: true, s3AccessKey: a, s3SecretKey: b, endpointURL: "@s3"}}, breaks: [endpoint-url-unquoted]}
  - {old: {}, spec: {shardingConfig: {shards: []}}}
  - {old: {}, spec: {sharding: true, bootstrap: {enabled: true}}, breaks: [restore-overwrites, sharding-changes]}
  - {old: {sharding: true}, spec: {sharding: true, shardingConfig: {configServerSize: 1Gi, shards: [{name: a}]}}, breaks: [shard-removed, volume-shrinks], says: rs0}
  - {spec: {users: {appUser: {}}, databases: {App_DB: {roles: {admin: [appUser]}}}}, breaks: [object-name-format]}
  - {spec: {shardingConfig: {shards: [{name: A}]}}}
  - {spec: {sharding: true, shardingConfig: {shards: [{name: A}, {name: A}]}}, breaks: [object-name-collision, object-name-format]}
  - {name: a234567890123456789012345678901234567890}
  - {name: a2345678901234567890123456789012345678901, breaks: [name-likely-too-long], says: at most 40}
Monitoring:
  - {name: monitoring, spec: {metricsStorages: [], oidc: {mode: System, users: [{email: a+b@example.org, role: Admin}]}}}
  - {name: monitoring, release: v1.5.4, spec: {logsStorages: []}}
  - {breaks: [fixed-name]}
  - {name: monitoring, spec: {logsStorages: []}, breaks: [logs-storage-required]}
  - {name: monitoring, spec: {alerta: {storage: ""}}, breaks: [alerta-storage-required]}
  - {name: monitoring, spec: {oidc: {mode: CustomConfig, customConfig: {config: {}}}}, breaks: [oidc-custom-config-required]}
  - {name: monitoring, spec: {oidc: {customConfig: {secretRef: {name: a}}, users: [{email: a@example.org, role: Admin}]}}, breaks: [oidc-users-vs-secret-ref]}
  - {name: monitoring, spec: {oidc: {users: [{email: a@localhost, role: Admin}]}}, breaks: [oidc-user-email]}
  - {old: {}}
  - {old: {logsStorages: [{name: a, retentionPeriod: 4w}]}, spec: {logsStorages: [{name: b}, {name: a, retentionPeriod: "1"}]}}
  - {old: {}, spec: {logsStorages: [{name: a}], metricsStorages: []}, breaks: [store-removed], says: generic}
  - old: {logsStorages: [{name: a, retentionPeriod: 1y}], metricsStorages: [{name: a, retentionPeriod: 3d}]}
    spec: {logsStorages: [{name: a, storageClassName: local}], metricsStorages: [{name: a, retentionPeriod: 48h, storage: 1Gi}]}
    breaks: [retention-shorter, store-volume-changes]
  - {old: {}, spec: {alerta: {storage: 1Gi, storageClassName: local}, grafana: {db: {size: 1Gi}}}, breaks: [storage-class-changes, volume-shrinks]}
  - {name: monitoring, spec: {logsStorages: [{name: Audit}]}, breaks: [object-name-format]}
  - {name: monitoring, spec: {logsStorages: [{name: a, storage: "10"}], grafana: {db: {size: "0"}}}, breaks: [bytes-unit-slip, volume-empty]}
NATS:
  - {spec: {users: {a: {password: "*a: #'"}}}}
  - {spec: {users: {a: {password: 'canary"b'}}}, breaks: [password-unescaped]}
  - {old: {}, spec: {jetstream: {size: 10240Mi}}}
  - {old: {}, spec: {jetstream: {enabled: false}}, breaks: [jetstream-volumes-change]}
  - {old: {replicas: 3}, breaks: [fewer-replicas]}
  - {old: {replicas: 3, jetstream: {enabled: false}}, spec: {jetstream: {enabled: false}}}
  - {spec: {users: {a b: {}}}, breaks: [secret-key-format]}
  - {name: a2345678901234567890123456789012345678901234567}
  - {name: a23456789012345678901234567890123456789012345678, breaks: [name-likely-too-long], says: at most 47}
OpenBAO:
  - {old: {replicas: 3}, spec: {replicas: 5}}
  - {old: {}, spec: {replicas: 3}, breaks: [storage-mode-changes]}
  - {name: a2345678901234567890123456789012345678901234}
  - {name: a23456789012345678901234567890123456789012345, breaks: [name-likely-too-long], says: at most 44}
OpenSearch:
  - {spec: {nodeRoles: {master: false, data: false, ingest: false, ml: true}}}
  - {spec: {nodeRoles: {master: false, data: false, ingest: false}}, breaks: [one-node-role]}
  - {old: {storageClass: local}, spec: {storageClass: local, replicas: 1}, breaks: [fewer-replicas]}
  - {old: {}, spec: {replicas: 5}}
  - {old: {}, spec: {replicas: 1}, breaks: [fewer-replicas, storage-class-flips]}
  - {spec: {users: {log_reader: {}}}, breaks: [object-name-format]}
  - {name: a2345678901234567890123456789012, spec: {external: true, dashboards: {enabled: true}}}
  - {name: a23456789012345678901234567890123, spec: {external: true, dashboards: {enabled: true}}, breaks: [name-too-long], says: at most 32}
  - {name: a2345678901234567890123456789012345}
  - {name: a23456789012345678901234567890123456, breaks: [name-likely-too-long], says: at most 35}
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
Qdrant:
  - {old: {}, spec: {replicas: 2}}
  - {old: {replicas: 2}, breaks: [fewer-replicas]}
  - {name: a2345678901234567890123456789012345678901}
  - {name: a23456789012345678901234567890123456789012, breaks: [name-likely-too-long], says: at most 41}
  - {spec: {resourcesPreset: null}, breaks: [null-drops-needed-default]}
  - {spec: {storageClass: "*a"}, breaks: [value-unquoted]}
RabbitMQ:
  - {spec: {resourcesPreset: &roomy c1.small, users: {a: {password: "*canary"}}}, breaks: [password-unquoted]}
  - {old: {}, spec: {replicas: 1, version: v3.13}, breaks: [fewer-replicas, version-downgrade]}
  - {breaks: [too-little-memory]}
  - {spec: {version: v3.13}}
  - {spec: {resources: {memory: 1Gi}, users: {orderService: {}}, vhosts: {My_Jobs: {roles: {admin: [orderService]}}}}}
  - {spec: {resourcesPreset: *roomy, resources: {memory: 100Mi}}, breaks: [too-little-memory]}
  - {spec: {resourcesPreset: *roomy, vhosts: {/: {}}}, breaks: [object-name-format]}
  - {spec: {resourcesPreset: *roomy, users: {appUser: {}, app_user: {}}}, breaks: [object-name-collision]}
  - {spec: {resourcesPreset: *roomy, vhosts: {a: {roles: {admin: [b], readonly: [b]}}}}, breaks: [object-name-collision]}
  - {spec: {resourcesPreset: *roomy, users: {"007": {}}}, breaks: [key-is-no-text]}
  - {name: a23456789012345678901234567890123456, spec: {resourcesPreset: *roomy}}
  - {name: a234567890123456789012345678901234567, spec: {resourcesPreset: *roomy}, breaks: [name-likely-too-long], says: at most 36}
  - {old: {version: v3.13}, breaks: [memory-becomes-too-little]}
Redis:
  - {name: a2345678901234567890123456789012345678901234567, breaks: [name-too-long]}
  - {name: a23456789012345678901234567890123456789012345678, breaks: [name-length], says: at most 47}
  - {name: 1a, breaks: [name-format]}
  - {name: a-, breaks: [name-format]}
  - {name: a.B, breaks: [name-format]}
  - {namespace: default, breaks: [tenant-namespace]}
  - {spec: {_cluster: {}}, breaks: [no-underscore-keys]}
  - {old: {size: 0}, spec: {size: 1024Mi}}
  - {old: {}, spec: {size: "?"}}
  - {old: {}, spec: {size: 1G}, breaks: [volume-shrinks], says: 1Gi}
  - {old: {}, spec: {size: 0, authEnabled: false}, breaks: [password-discarded, persistence-ends]}
  - {spec: {size: 0}}
  - {name: a23456789012345678901234567890123456789012}
  - {name: a234567890123456789012345678901234567890123, breaks: [name-too-long], says: at most 42}
  - {spec: {storageClass: "*a"}, breaks: [value-unquoted]}
  - {spec: {storageClass: "*a", size: 0}}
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
    breaks: [storage-class-changes, topology-is-fixed, volume-shrinks]
  - {old: {volume: {replicas: 3}}, breaks: [fewer-volume-servers]}
  - {name: seaweedfs, spec: {topology: MultiZone, volume: {zones: {a: {}, West: {}}}}, breaks: [object-name-format]}
Tenant:
  - {spec: {resourceQuotas: {cpu: 4, services.loadbalancers: 1}}}
  - {name: a-b, breaks: [name-no-dash]}
  - {namespace: default, breaks: [namespace-prefix]}
  - {name: a234567890123456789012345678901, namespace: tenant-a23456789012345678901234, breaks: [cleanup-name-too-long]}
  - {name: a2345678901234567890123456789012, namespace: tenant-a23456789012345678901234, breaks: [namespace-length]}
  - {spec: {resourceQuotas: {limits: 1}}, breaks: [quota-flat-keys]}
  - {spec: {resourceQuotas: {requests.cpu: 1}}, breaks: [quota-key-prefixed]}
  - {old: {}, release: pr-3797, spec: {etcd: true, gateway: false}}
  - old: {etcd: true, monitoring: true, seaweedfs: true, ingress: true, gateway: true, computeplane: true}
    release: pr-3797
    breaks: [computeplane-turned-off, etcd-turned-off, gateway-turned-off, ingress-turned-off, monitoring-turned-off, seaweedfs-turned-off]
  - {destroy: true, namespace: tenant-root, breaks: [destroy-deletes-apps], says: '"tenant-demo"'}
  - {spec: {resourceQuotas: {cpu: "500", pods: "20", memory: 64Gi}}}
  - {spec: {resourceQuotas: {storage: "100"}}, breaks: [bytes-unit-slip]}
  - {spec: {host: shop.example.org}}
  - {spec: {host: "*.example.org"}, breaks: [label-format]}
VirtualPrivateCloud:
  - {spec: {subnets: [{name: a, cidr: 10.0.0.0/24}], routes: [{cidr: 0.0.0.0/0, nextHopIP: 10.0.0.1}]}}
  - {spec: {subnets: [{name: a}], routes: [{cidr: 10.0.0.0/33, nextHopIP: 10.0.0.1}]}, breaks: [route-cidr-format, subnet-cidr-format]}
  - {old: {subnets: [{name: a, cidr: 10.0.0.0/24}]}, spec: {subnets: [{name: b, cidr: 10.0.1.0/24}, {name: a, cidr: 10.0.0.0/24}]}}
  - {old: {subnets: [{name: a, cidr: 10.0.0.0/24}, {name: b}]}, spec: {subnets: [{name: a, cidr: 10.0.0.0/16}]}, breaks: [subnet-cidr-changes, subnet-removed]}
  - {spec: {subnets: [{name: Front_1.a, cidr: 10.0.0.0/24}]}}
  - {spec: {subnets: [{name: a/b, cidr: 10.0.0.0/24}]}, breaks: [subnet-name-format]}
  - {spec: {subnets: [{name: a, cidr: 10.0.0.0/24}, {name: a, cidr: 10.0.1.0/24}]}, breaks: [subnet-name-unique]}
VMDisk:
  - {spec: {source: {http: {url: "https://example.org/a?b=*#c"}}}}
  - {spec: {source: {upload: {}, image: {name: a}}}, breaks: [source-at-most-one]}
  - {spec: {source: {disk: {name: ""}}}, breaks: [source-value-required]}
  - {spec: {source: {http: {url: "@canary"}}}, breaks: [url-unquoted]}
  - {old: {}, spec: {storage: 6Gi}}
  - {old: {}, spec: {storage: 4Gi}, breaks: [volume-shrinks]}
  - {name: a23456789012345678901234567890123456}
  - {name: a234567890123456789012345678901234567, breaks: [name-likely-too-long], says: at most 36}
VMInstance:
  - {spec: {instanceType: "", resources: {cpu: "2", sockets: 1, memory: 1Gi}}}
  - {spec: {instanceType: "", resources: {cpu: 2, sockets: 0, memory: 1Gi}}, breaks: [sizing-required]}
  - {spec: {resources: {cpu: 500m}, externalPorts: [65536], running: true}, breaks: [port-range, running-ignored, whole-cores]}
  - {old: {}, spec: {cloudInit: canary, cloudInitSeed: a}}
  - {old: {}, spec: {cloudInit: canary, external: true, instanceType: u1.large}, breaks: [cloud-init-not-rerun, restart-needed, service-recreated]}
  - {spec: {resources: {cpu: 2, sockets: 1, memory: 4Gi}}, breaks: [sized-twice]}
  - {spec: {resources: {memory: 4Gi}}, breaks: [sized-twice]}
  - {spec: {disks: [{name: a}, {name: a}]}, breaks: [object-name-collision]}
  - {name: a23456789012345678901234567890123456789}
  - {name: a234567890123456789012345678901234567890, breaks: [name-likely-too-long], says: at most 39}
VPN:
  - {spec: {users: {a: {password: "*a'"}}}}
  - {spec: {users: {a: {password: 'canary"'}}}, breaks: [password-unescaped]}
  - {spec: {users: {a@example.org: {}}}, breaks: [secret-key-format]}
