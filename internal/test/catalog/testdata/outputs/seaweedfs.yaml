- kind: SeaweedFS
  about: a server
  services: {seaweedfs-s3: {}}
  want:
    endpoints: {host: seaweedfs-s3.tenant-acme.svc.cozy.local, port: 8333}
- kind: SeaweedFS
  about: a client
  spec: {topology: Client}
