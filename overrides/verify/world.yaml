# What `cozygen verify` renders the charts in. docs/maintainers/verifying.md explains the keys.
namespace: tenant-test
name: demo
apiVersions: [v1.edp.epam.com/v1]
values:
  _cluster:
    root-host: example.org
    cluster-domain: cozy.local
    api-server-endpoint: https://api.example.org:6443
    kube-root-ca: Q0E=
    oidc-enabled: "true"
    expose-ingress: tenant-root
    issuer-name: letsencrypt-prod
    solver: http01
  _namespace:
    host: test.example.org
    etcd: tenant-root
    ingress: tenant-root
    monitoring: tenant-root
    seaweedfs: tenant-root
    gateway: ""
kinds:
  BootBox: {name: bootbox, namespace: tenant-root}
  ComputePlane: {name: computeplane}
  Etcd: {name: etcd}
  HTTPCache: {spec: {endpoints: ["192.0.2.21:80"]}}
  ExternalDNS:
    spec: {provider: cloudflare}
  Info: {name: info}
  Ingress: {name: ingress}
  Kubernetes:
    finds:
      VirtualMachineClusterInstancetype: &instance-type {spec: {cpu: {guest: 1}, memory: {guest: 4Gi}}}
  KubernetesNodes:
    name: demo-workers
    spec: {cluster: demo}
    finds: {VirtualMachineClusterInstancetype: *instance-type}
  Monitoring:
    name: monitoring
    inner: {monitoring-system: packages/system/monitoring}
  SeaweedFS: {name: seaweedfs}
  VMInstance:
    finds:
      VirtualMachineClusterInstancetype: *instance-type
      VirtualMachineClusterPreference: {spec: {}}
      DataVolume: {metadata: {annotations: {}}}
