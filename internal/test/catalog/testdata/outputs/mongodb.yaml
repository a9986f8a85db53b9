- kind: MongoDB
  about: after the first install
  spec: {external: true}
  secrets: {mongodb-demo-credentials: {username: databaseAdmin, password: "", uri: ""}}
  services: {mongodb-demo-rs0: {}}
  want:
    endpoints: {host: mongodb-demo-rs0.tenant-acme.svc.cozy.local, port: 27017}
- kind: MongoDB
  about: sharded and upgraded
  spec: {external: true, sharding: true}
  secrets: {mongodb-demo-credentials: {username: databaseAdmin, password: hush-1, uri: "mongodb://hush", port: "27017"}}
  services: {mongodb-demo-mongos: {}, mongodb-demo-external: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    credentials: {username: databaseAdmin, password: hush-1, uri: "mongodb://hush"}
    endpoints: {host: mongodb-demo-mongos.tenant-acme.svc.cozy.local, port: 27017}
    external_address: 192.0.2.10
- kind: MongoDB
  about: with a CA that a tenant can read
  releases: [v1.7]
  version: v1.7.0
  spec: {}
  labels: {mongodb-demo.tenant-ca: {internal.cozystack.io/tenant-ca: "true"}}
  secrets: {mongodb-demo.tenant-ca: {ca.crt: PEM}, mongodb-demo-credentials: {username: databaseAdmin, password: hush-1, uri: "mongodb://hush"}}
  services: {mongodb-demo-rs0: {}}
  want:
    ca_certificate: PEM
    credentials: {username: databaseAdmin, password: hush-1, uri: "mongodb://hush"}
    endpoints: {host: mongodb-demo-rs0.tenant-acme.svc.cozy.local, port: 27017}
