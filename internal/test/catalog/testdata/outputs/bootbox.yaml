- kind: BootBox
  about: installed
  services: {bootbox: {}}
  want:
    endpoints: {host: bootbox.tenant-acme.svc.cozy.local, port: 80}
