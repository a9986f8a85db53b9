- kind: Ingress
  about: behind a load balancer
  services: {acme-ingress-controller: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    endpoints: &controller {host: acme-ingress-controller.tenant-acme.svc.cozy.local, http_port: 80, https_port: 443}
    external_address: 192.0.2.10
- kind: Ingress
  about: on the addresses of nodes
  services: {acme-ingress-controller: {spec: {externalIPs: [192.0.2.1, 192.0.2.2]}}}
  want: {endpoints: *controller, external_address: 192.0.2.1}
