- kind: Monitoring
  about: installed
  secrets: {grafana-admin-password: {user: admin, password: hush-1}}
  services: {grafana-service: {}, alerta: {}}
  objects:
    networking.k8s.io/v1/ingresses/grafana-ingress: {spec: {rules: [{host: grafana.example.org}]}}
    networking.k8s.io/v1/ingresses/alerta: {spec: {rules: [{host: alerta.example.org}]}}
  want:
    grafana_url: https://grafana.example.org
    alerta_url: https://alerta.example.org
    credentials: {username: admin, password: hush-1}
    endpoints: {grafana_host: grafana-service.tenant-acme.svc.cozy.local, grafana_port: 3000, alerta_host: alerta.tenant-acme.svc.cozy.local, alerta_port: 80}
- kind: Monitoring
  about: behind a Gateway
  objects:
    core.cozystack.io/v1alpha1/tenantnamespaces/tenant-acme: {metadata: {labels: {namespace.cozystack.io/host: acme.example.org}}}
  want: {grafana_url: "https://grafana.acme.example.org", alerta_url: "https://alerta.acme.example.org"}
  pending: [credentials, endpoints]
- kind: Monitoring
  about: a domain of its own
  spec: {host: ops.example.org}
  want: {grafana_url: "https://grafana.ops.example.org", alerta_url: "https://alerta.ops.example.org"}
  pending: [credentials, endpoints]
