- kind: ClickHouse
  about: with a user
  spec: {users: {app: {}}}
  secrets: {clickhouse-demo-credentials: {app: hush-1, backup: hush-2}}
  services: {chendpoint-clickhouse-demo: {}}
  want:
    credentials: {app: hush-1, backup: hush-2}
    endpoints: {host: chendpoint-clickhouse-demo.tenant-acme.svc.cozy.local, port: 9000, http_port: 8123}
