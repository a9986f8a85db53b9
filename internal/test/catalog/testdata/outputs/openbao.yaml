- kind: OpenBAO
  about: a load balancer with a name
  spec: {external: true}
  services: {openbao-demo: {status: {loadBalancer: {ingress: [{hostname: lb.example.org}]}}}}
  want:
    endpoints: {host: openbao-demo.tenant-acme.svc.cozy.local, port: 8200}
    external_address: lb.example.org
