kind: TCPBalancer
workloads: true
objects:
  - {service: "{{.Release}}-haproxy", ports: "http:80 https:443 kubernetes:6443 talos:50000", loadBalancer: .Spec.external}
