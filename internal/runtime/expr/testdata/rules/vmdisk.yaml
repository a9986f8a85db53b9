VMDisk:
  - {spec: {source: {http: {url: "https://example.org/a?b=*#c"}}}}
  - {spec: {source: {upload: {}, image: {name: a}}}, breaks: [source-at-most-one]}
  - {spec: {source: {disk: {name: ""}}}, breaks: [source-value-required]}
  - {spec: {source: {http: {url: "@canary"}}}, breaks: [url-unquoted]}
  - {old: {}, spec: {storage: 6Gi}}
  - {old: {}, spec: {storage: 4Gi}, lists: {}, breaks: [volume-shrinks]}
  - {name: a23456789012345678901234567890123456}
  - {name: a234567890123456789012345678901234567, breaks: [name-likely-too-long], says: at most 36}
  - {name: a234567890123456789012345678901234567, release: v1.7}
  - {spec: {storage: 20Gi, source: {disk: {name: base}}}, others: &base {VMDisk/base: {storage: 20Gi}}}
  - {spec: {source: {disk: {name: base}}}, others: *base, breaks: [copy-smaller-than-source], says: to 20Gi or more}
  - destroy: true
    apps: &machines
      VMInstance:
        - {metadata: {name: web}, spec: {disks: [{name: system}, {name: demo}]}}
        - {metadata: {name: diskless}, spec: {}}
    breaks: [disk-in-use]
    says: attached to VMInstance web.
  - {destroy: true, name: spare, apps: *machines}
  - {old: {}, spec: {optical: true}, apps: *machines, breaks: [optical-not-applied]}
  - {old: {}, spec: {optical: true}, name: spare, apps: *machines}
  - {release: v1.7, others: {v1/persistentvolumeclaims/vm-disk-demo: {metadata: {ownerReferences: [{kind: DataVolume}]}}}}
  - {release: v1.7, others: {v1/persistentvolumeclaims/vm-disk-demo: {metadata: {}}}, breaks: [volume-taken-over]}
  - lists: &quota
      resourcequotas: [{metadata: {name: tenant-quota}, status: {hard: {requests.storage: 100Gi}, used: {requests.storage: 95Gi}}}]
  - {spec: {storage: 6Gi}, lists: *quota, breaks: [quota-too-small]}
  - {old: {storage: 50Gi}, spec: {storage: 55Gi}, lists: *quota}
  - {old: {storage: 50Gi}, spec: {storage: 56Gi}, lists: *quota, breaks: [quota-too-small-to-grow], says: needs 6Gi more}
  # Undoing a growth
  - old: &grown {storage: 50Gi}
    spec: {storage: 10Gi}
    lists: &claims
      workloads:
        - {metadata: {name: pvc-a, labels: {workloads.cozystack.io/monitor: vm-disk-demo}}, status: {resources: {local.storageclass.storage.k8s.io/requests.storage: 10Gi}}}
        - {metadata: {name: pod-a, labels: {workloads.cozystack.io/monitor: vm-disk-demo}}, status: {resources: {memory: 99Gi}}}
        - {metadata: {name: pvc-b, labels: {workloads.cozystack.io/monitor: vm-disk-b}}, status: {resources: {local.storageclass.storage.k8s.io/requests.storage: 99Gi}}}
    breaks: [volume-growth-undone]
  - {old: *grown, spec: {storage: 9Gi}, lists: *claims, status: &failed {conditions: [{type: Ready, status: "False"}]}, breaks: [volume-shrinks], says: at 10Gi or more}
  - {old: *grown, spec: {storage: 10Gi}, lists: {}, status: *failed, breaks: [volume-growth-undone]}
  - {old: *grown, spec: {storage: 10Gi}, forbidden: [workloads], breaks: [volume-shrinks], says: at 50Gi or more}
  # Images
  - spec: &ubuntu {storage: 19Gi, source: {image: {name: ubuntu}}}
    others: &block {cozy-public/v1/persistentvolumeclaims/vm-default-images-ubuntu: {spec: {volumeMode: Block, resources: {requests: {storage: 20Gi}}}}}
    breaks: [disk-smaller-than-image]
    says: to 20Gi or more
  - {spec: &fitting {storage: 20Gi, source: {image: {name: ubuntu}}}, others: *block}
  - {spec: *fitting, others: {cozy-public/v1/persistentvolumeclaims/vm-default-images-ubuntu: {spec: {volumeMode: Filesystem, resources: {requests: {storage: "22763326669"}}}}}}
