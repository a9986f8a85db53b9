- kind: VMInstance
  about: a tenant
  spec: {external: true}
  services: {vm-instance-demo: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    endpoints: &machine {host: vm-instance-demo.tenant-acme.svc.cozy.local}
    external_address: 192.0.2.10
  pending: [ip_address, ip_addresses]
- kind: VMInstance
  about: an admin
  services: {vm-instance-demo: {}}
  objects:
    kubevirt.io/v1/virtualmachineinstances/vm-instance-demo:
      status: {interfaces: [{ipAddress: 10.244.0.7, ipAddresses: [10.244.0.7, "fd00::7"]}, {ipAddress: 10.0.1.2}]}
  want: {endpoints: *machine, ip_address: 10.244.0.7, ip_addresses: [10.244.0.7, "fd00::7"]}
- kind: VMInstance
  about: an interface with no list of addresses
  services: {vm-instance-demo: {}}
  objects:
    kubevirt.io/v1/virtualmachineinstances/vm-instance-demo: {status: {interfaces: [{ipAddress: 10.244.0.7}]}}
  want: {endpoints: *machine, ip_address: 10.244.0.7, ip_addresses: [10.244.0.7]}
