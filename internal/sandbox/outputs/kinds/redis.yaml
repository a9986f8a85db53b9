kind: Redis
workloads: true
objects:
  - {secret: "{{.Release}}-auth", when: .Spec.authEnabled, exposed: true, data: {password: '{{.Password "auth"}}'}}
  - {service: "rfrm-{{.Release}}", ports: "redis:6379"}
  - {service: "rfrs-{{.Release}}", ports: "redis:6379"}
  - {service: "rfs-{{.Release}}", ports: "sentinel:26379"}
  - {service: "{{.Release}}-external-lb", when: .Spec.external, ports: "redis:6379", loadBalancer: "true"}
