kind: OpenBAO
workloads: true
# A new server is sealed, and a sealed one is not ready.
workloadsHangWhen: "true"
inner: true
# A StatefulSet refuses another claim template.
hangsWhen: ne (print .First.size) (print .Spec.size)
objects:
  - {service: "{{.Release}}", ports: "http:8200 https-internal:8201", loadBalancer: .Spec.external}
  - {service: "{{.Release}}-internal", ports: "http:8200 https-internal:8201", headless: true}
