- kind: BootBox
  about: installed
  services: {bootbox: {}}
  objects:
    networking.k8s.io/v1/ingresses/bootbox: {spec: {rules: [{host: bootbox.example.org}]}}
  want:
    url: https://bootbox.example.org
    endpoints: {host: bootbox.tenant-acme.svc.cozy.local, port: 80}
