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
  want: {credentials: {app: hush-1, report: null}, endpoints: *postgres}
  pending: [credentials, external_address]
- kind: Postgres
  about: a copy of one instance, whose server lacks the generated password
  spec: {replicas: 1, users: {app: {}, report: {password: hush-2}}, bootstrap: {enabled: true, oldName: postgres-source}}
  secrets: {postgres-demo-credentials: {app: hush-1, report: hush-2}}
  services: {postgres-demo-rw: {}}
  want:
    credentials: {app: null, report: hush-2}
    endpoints: {host: postgres-demo-rw.tenant-acme.svc.cozy.local, read_host: postgres-demo-r.tenant-acme.svc.cozy.local, port: 5432}
- kind: Postgres
  about: restored in place, with the passwords that it had
  spec: {users: {app: {}}, bootstrap: {enabled: true, oldName: postgres-demo}}
  secrets: {postgres-demo-credentials: {app: hush-1}}
  services: {postgres-demo-rw: {}}
  want: {credentials: {app: hush-1}, endpoints: *postgres}
- kind: Postgres
  about: with a CA that a tenant can read
  releases: [v1.7]
  version: v1.7.0
  spec: {}
  labels: {postgres-demo.tenant-ca: {internal.cozystack.io/tenant-ca: "true"}}
  secrets: {postgres-demo.tenant-ca: {ca.crt: PEM}}
  services: {postgres-demo-rw: {}}
  want:
    ca_certificate: PEM
    endpoints: *postgres
