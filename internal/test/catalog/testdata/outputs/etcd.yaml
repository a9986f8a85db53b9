- kind: Etcd
  about: installed
  services: {etcd: {}}
  want:
    endpoints: {host: etcd.tenant-acme.svc.cozy.local, port: 2379}
