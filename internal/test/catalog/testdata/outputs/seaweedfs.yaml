- kind: SeaweedFS
  about: a server
  services: {seaweedfs-s3: {}}
  objects:
    networking.k8s.io/v1/ingresses/ingress-seaweedfs-s3: {spec: {rules: [{host: s3.example.org}]}}
  want:
    url: https://s3.example.org
    endpoints: {host: seaweedfs-s3.tenant-acme.svc.cozy.local, port: 8333}
- kind: SeaweedFS
  about: a client
  spec: {topology: Client}
