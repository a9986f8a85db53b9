- kind: Postgres
  about: before the operator has run
  pending: [endpoints]
- kind: Postgres
  about: external, and a removed user lingers in the Secret
  spec: {external: true, users: {app: {}, report: {password: hush-2}}}
  secrets: {postgres-demo-credentials: {app: hush-1, report: hush-2, removed: hush-3}}
  services: {postgres-demo-rw: {}, postgres-demo-external-write: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    credentials: {app: hush-1, report: hush-2}
    endpoints: &postgres {host: postgres-demo-rw.tenant-acme.svc.cozy.local, read_host: postgres-demo-ro.tenant-acme.svc.cozy.local, port: 5432}
    external_address: 192.0.2.10
- kind: Postgres
  about: a new user and the load balancer lag
  spec: {external: true, users: {app: {}, report: {}}}
  secrets: {postgres-demo-credentials: {app: hush-1}}
  services: {postgres-demo-rw: {}, postgres-demo-external-write: {status: {loadBalancer: {}}}}
  want: {endpoints: *postgres}
  pending: [credentials, external_address]
