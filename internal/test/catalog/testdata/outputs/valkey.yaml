- kind: Valkey
  about: external
  spec: {external: true}
  secrets: {valkey-demo-auth: {password: hush-1}}
  services: {rfrm-valkey-demo: {}, valkey-demo-external-lb: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    credentials: {password: hush-1}
    endpoints: &valkey
      host: rfrm-valkey-demo.tenant-acme.svc.cozy.local
      read_host: rfrs-valkey-demo.tenant-acme.svc.cozy.local
      port: 6379
      sentinel_host: rfs-valkey-demo.tenant-acme.svc.cozy.local
      sentinel_port: 26379
    external_address: 192.0.2.10
- kind: Valkey
  about: no password
  spec: {authEnabled: false}
  services: {rfrm-valkey-demo: {}}
  want: {endpoints: *valkey}
- kind: Valkey
  about: a master alone
  spec: {authEnabled: false, replicas: 1}
  services: {rfrm-valkey-demo: {}}
  want:
    endpoints: {host: rfrm-valkey-demo.tenant-acme.svc.cozy.local, port: 6379, sentinel_host: rfs-valkey-demo.tenant-acme.svc.cozy.local, sentinel_port: 26379, read_host: rfrm-valkey-demo.tenant-acme.svc.cozy.local}
