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
- kind: NATS
  about: with a CA that a tenant can read
  releases: [v1.7]
  version: v1.7.0
  spec: {tls: {enabled: true}}
  labels: {nats-demo.tenant-ca: {internal.cozystack.io/tenant-ca: "true"}}
  secrets: {nats-demo.tenant-ca: {ca.crt: PEM}}
  services: {nats-demo: {}}
  want:
    ca_certificate: PEM
    endpoints: *nats
