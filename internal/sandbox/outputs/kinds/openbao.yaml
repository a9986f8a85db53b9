kind: OpenBAO
workloads: true
inner: true
objects:
  - {service: "{{.Release}}", ports: "http:8200 https-internal:8201", loadBalancer: .Spec.external}
  - {service: "{{.Release}}-internal", ports: "http:8200 https-internal:8201", headless: true}
