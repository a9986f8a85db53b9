VMDisk:
  - {spec: {source: {http: {url: "https://example.org/a?b=*#c"}}}}
  - {spec: {source: {upload: {}, image: {name: a}}}, breaks: [source-at-most-one]}
  - {spec: {source: {disk: {name: ""}}}, breaks: [source-value-required]}
  - {spec: {source: {http: {url: "@canary"}}}, breaks: [url-unquoted]}
  - {old: {}, spec: {storage: 6Gi}}
  - {old: {}, spec: {storage: 4Gi}, breaks: [volume-shrinks]}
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
