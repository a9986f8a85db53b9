- kind: HTTPCache
  about: external
  spec: {external: true}
  services:
    http-cache-demo-haproxy: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}
  want:
    address: {host: http-cache-demo-haproxy.tenant-acme.svc.cozy.local, port: 80}
    external_address: 192.0.2.10
