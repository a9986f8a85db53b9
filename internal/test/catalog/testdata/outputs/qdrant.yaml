- kind: Qdrant
  about: external
  spec: {external: true}
  secrets: {qdrant-demo-apikey: {api-key: hush-1}}
  services: {qdrant-demo: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    credentials: {api_key: hush-1}
    endpoints: {host: qdrant-demo.tenant-acme.svc.cozy.local, port: 6333, grpc_port: 6334}
    external_address: 192.0.2.10
- kind: Qdrant
  about: with a CA that a tenant can read
  releases: [v1.7]
  version: v1.7.0
  spec: {tls: {enabled: true}}
  labels: {qdrant-demo.tenant-ca: {internal.cozystack.io/tenant-ca: "true"}}
  secrets: {qdrant-demo.tenant-ca: {ca.crt: PEM}, qdrant-demo-apikey: {api-key: hush-1}}
  services: {qdrant-demo: {}}
  want:
    ca_certificate: PEM
    credentials: {api_key: hush-1}
    endpoints: {host: qdrant-demo.tenant-acme.svc.cozy.local, port: 6333, grpc_port: 6334}
