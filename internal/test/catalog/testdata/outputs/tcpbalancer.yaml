- kind: TCPBalancer
  about: external
  spec: {external: true}
  services: {tcp-balancer-demo-haproxy: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    endpoints: {host: tcp-balancer-demo-haproxy.tenant-acme.svc.cozy.local, http_port: 80, https_port: 443}
    external_address: 192.0.2.10
- kind: TCPBalancer
  about: port 80 turned off
  spec: {httpAndHttps: {targetPorts: {http: 0}}}
  services: {tcp-balancer-demo-haproxy: {}}
  want:
    endpoints: {host: tcp-balancer-demo-haproxy.tenant-acme.svc.cozy.local, http_port: null, https_port: 443}
