kind: Ingress
workloads: true
inner: true
objects:
  - service: '{{trimPrefix "tenant-" .Namespace}}-ingress-controller'
    ports: "http:80 https:443"
    loadBalancer: "true"
