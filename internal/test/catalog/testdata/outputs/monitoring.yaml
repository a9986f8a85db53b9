- kind: Monitoring
  about: installed
  secrets: {grafana-admin-password: {user: admin, password: hush-1}}
  services: {grafana-service: {}, alerta: {}}
  want:
    credentials: {username: admin, password: hush-1}
    endpoints: {grafana_host: grafana-service.tenant-acme.svc.cozy.local, grafana_port: 3000, alerta_host: alerta.tenant-acme.svc.cozy.local, alerta_port: 80}
