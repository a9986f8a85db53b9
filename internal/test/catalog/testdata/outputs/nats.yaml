- kind: NATS
  about: no users
  services: {nats-demo: {}}
  want:
    endpoints: &nats {host: nats-demo.tenant-acme.svc.cozy.local, port: 4222}
- kind: NATS
  about: external with a user
  spec: {external: true, users: {app: {}}}
  secrets: {nats-demo-credentials: {app: hush-1}}
  services: {nats-demo: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want: {credentials: {app: hush-1}, endpoints: *nats, external_address: 192.0.2.10}
