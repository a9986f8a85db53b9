kind: Redis
workloads: true
objects:
  - {secret: "{{.Release}}-auth", when: .Spec.authEnabled, exposed: true, data: {password: '{{.Password "auth"}}'}}
  - {service: "rfrm-{{.Release}}", ports: "redis:6379"}
  - {service: "rfrs-{{.Release}}", ports: "redis:6379"}
  - {service: "rfs-{{.Release}}", ports: "sentinel:26379"}
  - {service: "{{.Release}}-external-lb", when: .Spec.external, ports: "redis:6379", loadBalancer: "true"}
  - {secret: "{{.Release}}.tenant-ca", when: 'and (.AtLeast "v1.7.0") .Spec.tls.enabled', exposed: true, data: {ca.crt: "{{pem.CA}}"}}
