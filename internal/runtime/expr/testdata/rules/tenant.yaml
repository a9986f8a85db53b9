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
