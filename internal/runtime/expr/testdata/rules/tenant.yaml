Tenant:
  - {spec: {resourceQuotas: {cpu: 4, memory: 8Gi, services.loadbalancers: 1, nvidia.com/gpu: 1}}}
  - {name: a-b, breaks: [name-no-dash]}
  - {namespace: default, breaks: [namespace-prefix]}
  - {name: a234567890123456789012345678901, namespace: tenant-a23456789012345678901234, breaks: [cleanup-name-too-long]}
  - {name: a2345678901234567890123456789012, namespace: tenant-a23456789012345678901234, breaks: [namespace-length]}
  - {spec: {resourceQuotas: {limits: 1, memory: 1Gi}}, breaks: [quota-flat-keys]}
  - {spec: {resourceQuotas: {requests.nvidia.com/gpu: 1, memory: 1Gi}}, breaks: [quota-key-prefixed]}
  - {old: {}, release: pr-3797, spec: {etcd: true, gateway: false}}
  - old: {etcd: true, monitoring: true, seaweedfs: true, ingress: true, gateway: true, computeplane: true}
    release: pr-3797
    breaks: [computeplane-turned-off, etcd-turned-off, gateway-turned-off, ingress-turned-off, monitoring-turned-off, seaweedfs-turned-off]
  - {release: v1.7, spec: {ingress: true, monitoring: true, seaweedfs: true, computeplane: true}, breaks: [modules-stall-flux]}
  - {release: v1.7, spec: {ingress: true, monitoring: true, etcd: true, computeplane: true}}
  - {destroy: true, namespace: tenant-root, breaks: [destroy-deletes-apps], says: '"tenant-demo"'}
  - {spec: {resourceQuotas: {cpu: "500", pods: "20", memory: 64Gi}}}
  - {spec: {resourceQuotas: {storage: "100", memory: 1Gi}}, breaks: [bytes-unit-slip]}
  - {spec: {host: shop.example.org}}
  - {spec: {host: "*.example.org"}, breaks: [label-format]}
  - {spec: {resourceQuotas: {count/jobs.batch: 1, memory: 1Gi}}, breaks: [quota-key-prefixed]}
  - {spec: {resourceQuotas: {requests.cpu: 1, memory: 1Gi}}, breaks: [quota-key-unknown]}
  - {spec: {resourceQuotas: {loadbalancers: 1, memory: 1Gi}}, breaks: [quota-key-unknown]}
  - {spec: {resourceQuotas: {cpus: 1, memory: 1Gi}}, breaks: [quota-key-unknown]}
  - {spec: {resourceQuotas: {gpu: 1, memory: 1Gi}}, release: v1.7, breaks: [quota-key-unknown]}
  - {spec: &hugepages {resourceQuotas: {hugepages-2Mi: 1Gi, memory: 1Gi}}, breaks: [quota-hugepages]}
  - {spec: *hugepages, version: v1.6.5, breaks: [quota-hugepages-unsure]}
  - {spec: *hugepages, release: v1.7, version: v1.7.0, breaks: [quota-hugepages-unsure]}
  - {spec: *hugepages, release: v1.7}
  - {spec: {resourceQuotas: {cpu: 4}}, breaks: [quota-limits-memory-anyway]}
  - {spec: {resourceQuotas: {cpu: 4}}, release: v1.7}
  - {name: a234567890123456789012345678901, namespace: tenant-a23456789012345678901234, release: v1.7}
  - {name: root, namespace: tenant-root, spec: {resourceQuotas: {memory: 1Ti}}, breaks: [root-quota-blocks-children]}
  - spec: {resourceQuotas: {memory: 6Gi, pods: 5}}
    others: &parent {tenant-root/Tenant/test: {resourceQuotas: {memory: 10Gi}}}
    apps: &siblings
      Tenant:
        - {metadata: {name: demo}, spec: {resourceQuotas: {memory: 6Gi}}}
        - {metadata: {name: other}, spec: {resourceQuotas: {memory: 4Gi}}}
  - {spec: {resourceQuotas: {memory: 7Gi}}, others: *parent, apps: *siblings, breaks: [quota-exceeds-parent], says: has 10Gi}
  - {namespace: tenant-root, old: {}, spec: {seaweedfs: true}, apps: {}}
  - namespace: tenant-root
    old: {}
    spec: {seaweedfs: true}
    apps: {tenant-demo/Bucket: [{metadata: {name: a, creationTimestamp: "2026-01-02T00:00:00Z"}, spec: {}}]}
    breaks: [buckets-stay-behind]

  # A module goes only when nothing protected keeps its data there.
  - namespace: tenant-root
    old: {seaweedfs: true}
    apps:
      tenant-demo/Bucket: [{metadata: {name: open, creationTimestamp: "2026-01-02T00:00:00Z"}, spec: {}}]
      tenant-demo/Kubernetes: &protectedApp
        - {metadata: {name: a, creationTimestamp: "2026-01-02T00:00:00Z", annotations: &protected {terraform.cozystack.io/deletion-protection: "true"}}, spec: {}}
      tenant-demon/Bucket: *protectedApp
    lists: &namespaces
      /tenantnamespaces:
        - {metadata: {name: tenant-root}}
        - {metadata: {name: tenant-demo}}
        - {metadata: {name: tenant-demo-x}}
        - {metadata: {name: tenant-demo-x-y}}
        - {metadata: {name: tenant-demon}}
    breaks: [seaweedfs-turned-off]
  - namespace: tenant-root
    old: {seaweedfs: true}
    apps: {tenant-demo/Bucket: *protectedApp, tenant-demo-x-y/Harbor: *protectedApp}
    lists: *namespaces
    breaks: [module-holds-protected-data, seaweedfs-turned-off]
    says: "Protected: Bucket tenant-demo/a, Harbor tenant-demo-x-y/a."
  # A nearer module holds the data, if it was there first and its tenant uses it.
  - namespace: tenant-root
    old: {seaweedfs: true}
    apps:
      tenant-demo/Tenant: &nearer [{metadata: {name: x}, spec: {seaweedfs: true}}]
      tenant-demo-x/SeaweedFS: &olderStore [{metadata: {name: seaweedfs, creationTimestamp: "2026-01-01T00:00:00Z"}, spec: {}}]
      tenant-demo-x-y/Bucket: *protectedApp
    lists: *namespaces
    breaks: [seaweedfs-turned-off]
  - namespace: tenant-root
    old: {seaweedfs: true}
    apps: {tenant-demo/Tenant: [{metadata: {name: x}, spec: {seaweedfs: false}}], tenant-demo-x/SeaweedFS: *olderStore, tenant-demo-x-y/Bucket: *protectedApp}
    lists: *namespaces
    breaks: [module-holds-protected-data, seaweedfs-turned-off]
  - namespace: tenant-root
    old: {seaweedfs: true}
    apps:
      tenant-demo/Tenant: *nearer
      tenant-demo-x/SeaweedFS: [{metadata: {name: seaweedfs, creationTimestamp: "2026-01-03T00:00:00Z"}, spec: {}}]
      tenant-demo-x-y/Bucket: *protectedApp
    lists: *namespaces
    breaks: [module-holds-protected-data, seaweedfs-turned-off]
  - name: root
    namespace: tenant-root
    old: {etcd: true}
    apps: {tenant-demon/KubernetesNodes: *protectedApp, tenant-root/Kubernetes: *protectedApp}
    lists: *namespaces
    breaks: [etcd-turned-off, module-holds-protected-data]
    says: "Protected: Kubernetes tenant-root/a, KubernetesNodes tenant-demon/a."
  - namespace: tenant-root
    old: {monitoring: true}
    apps: {tenant-demo/Monitoring: *protectedApp}
    breaks: [module-holds-protected-data, monitoring-turned-off]
  - namespace: tenant-root
    old: {ingress: true}
    apps: {tenant-demo/Ingress: *protectedApp}
    breaks: [ingress-turned-off, module-holds-protected-data]
  - namespace: tenant-root
    release: v1.7
    old: {computeplane: true}
    apps: {tenant-demo/ComputePlane: *protectedApp}
    breaks: [computeplane-turned-off, module-holds-protected-data]
  - {namespace: tenant-root, old: {etcd: true}, spec: {etcd: true, ingress: true}, unreadable: true}
  - {destroy: true, name: root, namespace: tenant-root}
  - {old: {}, spec: {host: shop.example.org}, breaks: [domain-changes]}
  - {spec: {schedulingClass: fast}, others: {tenant-root/Tenant/test: {}}}
  - {spec: {schedulingClass: fast}, others: {tenant-root/Tenant/test: {schedulingClass: spread}}, breaks: [scheduling-class-ignored]}
  # A tenant that is gone from a namespace that remains hides no protected application.
  - namespace: tenant-root
    old: {seaweedfs: true}
    apps: {tenant-demo-x/SeaweedFS: *olderStore, tenant-demo-x-y/Bucket: *protectedApp}
    lists: *namespaces
    breaks: [module-holds-protected-data, seaweedfs-turned-off]
  # A child in which the caller has no rights, and one that never got its namespace.
  - namespace: tenant-root
    old: {etcd: true}
    apps: {tenant-demo/Tenant: [{metadata: {name: z}, status: {namespace: tenant-demo-z, conditions: &installed [{type: Released, reason: InstallSucceeded}]}}]}
    forbidden: &hidden [tenant-demo-z/Kubernetes]
    breaks: [etcd-turned-off, module-holds-protected-data unread]
  - namespace: tenant-root
    old: {etcd: true}
    apps: {tenant-demo/Tenant: [{metadata: {name: z}, status: {namespace: tenant-demo-z, conditions: [{type: Released, reason: InstallFailed}]}}]}
    forbidden: *hidden
    breaks: [etcd-turned-off]
  - {namespace: tenant-root, old: {etcd: true}, unreadable: true, breaks: [etcd-turned-off]}
  - {namespace: tenant-root, old: {etcd: true}, status: {conditions: *installed}, unreadable: true, breaks: [etcd-turned-off, module-holds-protected-data unread]}
  - {namespace: tenant-root, old: {etcd: true}, spec: {etcd: null}, apps: {tenant-demo/Kubernetes: *protectedApp}, breaks: [etcd-turned-off, module-holds-protected-data]}
  # Gateways
  - namespace: tenant-root
    old: {gateway: true}
    lists: {tenant-demo/tenantgateways: [{metadata: {name: cozystack, annotations: *protected}}]}
    breaks: [gateway-protected, gateway-turned-off]
  - {namespace: tenant-root, old: {gateway: true}, lists: {tenant-demo/tenantgateways: [{metadata: {name: cozystack}}, {metadata: {name: own, annotations: *protected}}]}, breaks: [gateway-turned-off]}
  - {namespace: tenant-root, old: {gateway: true}, forbidden: [tenant-demo/tenantgateways], breaks: [gateway-turned-off], says: is not seen}
