kind: Monitoring
workloads: true
inner: true
objects:
  - {secret: grafana-admin-password, exposed: true, data: {user: admin, password: '{{.Password "admin"}}'}}
  - {service: grafana-service, ports: "grafana:3000"}
  - {service: alerta, ports: "http:80"}
  - {ingress: grafana-ingress, host: "grafana.{{or .Spec.host .Host}}"}
  - {ingress: alerta, host: "alerta.{{or .Spec.host .Host}}"}
