- kind: VPN
  about: behind a load balancer
  spec: {users: {ann: {}}}
  secrets: {vpn-demo-urls: {ann: "ss://hush"}}
  services: {vpn-demo-vpn: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    credentials: {ann: "ss://hush"}
    endpoints: &vpn {host: vpn-demo-vpn.tenant-acme.svc.cozy.local, port: 40000}
    external_address: 192.0.2.10
- kind: VPN
  about: on the addresses of nodes
  spec: {externalIPs: [192.0.2.1]}
  services: {vpn-demo-vpn: {}}
  want: {endpoints: *vpn, external_address: 192.0.2.1}
