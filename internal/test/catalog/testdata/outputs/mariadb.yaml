- kind: MariaDB
  about: replicated
  spec: {replicas: 2, external: true, users: {app: {password: ""}, root: {password: hush-2}}}
  secrets: {mariadb-demo-credentials: {app: hush-1, root: hush-2}}
  services: {mariadb-demo: {}, mariadb-demo-primary: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    credentials: {app: hush-1, root: hush-2}
    endpoints: {host: mariadb-demo-primary.tenant-acme.svc.cozy.local, read_host: mariadb-demo-secondary.tenant-acme.svc.cozy.local, port: 3306}
    external_address: 192.0.2.10
- kind: MariaDB
  about: alone
  spec: {replicas: 1, external: true}
  secrets: {mariadb-demo-credentials: {root: hush-2}}
  services: {mariadb-demo: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    credentials: {root: hush-2}
    endpoints: {host: mariadb-demo.tenant-acme.svc.cozy.local, read_host: mariadb-demo.tenant-acme.svc.cozy.local, port: 3306}
    external_address: 192.0.2.10
- kind: MariaDB
  about: with a CA that a tenant can read
  releases: [v1.7]
  version: v1.7.0
  spec: {replicas: 1}
  labels: {mariadb-demo.tenant-ca: {internal.cozystack.io/tenant-ca: "true"}}
  secrets: {mariadb-demo.tenant-ca: {ca.crt: PEM}, mariadb-demo-credentials: {root: hush-2}}
  services: {mariadb-demo: {}}
  want:
    ca_certificate: PEM
    credentials: {root: hush-2}
    endpoints: {host: mariadb-demo.tenant-acme.svc.cozy.local, read_host: mariadb-demo.tenant-acme.svc.cozy.local, port: 3306}
