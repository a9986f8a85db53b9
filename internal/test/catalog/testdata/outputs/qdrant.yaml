- kind: Qdrant
  about: external
  spec: {external: true}
  secrets: {qdrant-demo-apikey: {api-key: hush-1}}
  services: {qdrant-demo: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    credentials: {api_key: hush-1}
    endpoints: {host: qdrant-demo.tenant-acme.svc.cozy.local, port: 6333, grpc_port: 6334}
    external_address: 192.0.2.10
