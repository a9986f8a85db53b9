kind: BootBox
workloads: true
objects:
  - {service: bootbox, ports: "http:80"}
  - {ingress: bootbox, host: "bootbox.{{.Host}}"}
