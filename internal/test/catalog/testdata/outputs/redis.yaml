- kind: Redis
  about: external
  spec: {external: true}
  secrets: {redis-demo-auth: {password: hush-1}}
  services: {rfrm-redis-demo: {}, redis-demo-external-lb: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    credentials: {password: hush-1}
    endpoints: &redis
      host: rfrm-redis-demo.tenant-acme.svc.cozy.local
      read_host: rfrs-redis-demo.tenant-acme.svc.cozy.local
      port: 6379
      sentinel_host: rfs-redis-demo.tenant-acme.svc.cozy.local
      sentinel_port: 26379
    external_address: 192.0.2.10
- kind: Redis
  about: no password
  spec: {authEnabled: false}
  services: {rfrm-redis-demo: {}}
  want: {endpoints: *redis}
- kind: Redis
  about: a master alone
  spec: {authEnabled: false, replicas: 1}
  services: {rfrm-redis-demo: {}}
  want:
    endpoints: {host: rfrm-redis-demo.tenant-acme.svc.cozy.local, port: 6379, sentinel_host: rfs-redis-demo.tenant-acme.svc.cozy.local, sentinel_port: 26379, read_host: rfrm-redis-demo.tenant-acme.svc.cozy.local}
- kind: Redis
  about: with a CA that a tenant can read
  releases: [v1.7]
  version: v1.7.0
  spec: {authEnabled: false, tls: {enabled: true}}
  labels: {redis-demo.tenant-ca: {internal.cozystack.io/tenant-ca: "true"}}
  secrets: {redis-demo.tenant-ca: {ca.crt: PEM}}
  services: {rfrm-redis-demo: {}}
  want:
    ca_certificate: PEM
    endpoints: *redis
