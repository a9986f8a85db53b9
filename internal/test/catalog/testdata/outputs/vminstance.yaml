- kind: VMInstance
  about: no pod yet
  spec: {external: true}
  services: {vm-instance-demo: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    endpoints: &machine {host: vm-instance-demo.tenant-acme.svc.cozy.local}
    external_address: 192.0.2.10
    power_state: Stopped
  pending: [ip_address, ip_addresses]
- kind: VMInstance
  about: an admin
  services: {vm-instance-demo: {}}
  objects:
    kubevirt.io/v1/virtualmachineinstances/vm-instance-demo:
      status: {interfaces: [{ipAddress: 10.244.0.7, ipAddresses: [10.244.0.7, "fd00::7"]}, {ipAddress: 10.0.1.2}]}
  want: {endpoints: *machine, power_state: Stopped, ip_address: 10.244.0.7, ip_addresses: [10.244.0.7, "fd00::7"]}
- kind: VMInstance
  about: an interface with no list of addresses
  services: {vm-instance-demo: {}}
  objects:
    kubevirt.io/v1/virtualmachineinstances/vm-instance-demo: {status: {interfaces: [{ipAddress: 10.244.0.7}]}}
  want: {endpoints: *machine, power_state: Stopped, ip_address: 10.244.0.7, ip_addresses: [10.244.0.7]}
- kind: VMInstance
  about: a tenant reads the pod
  spec: {networks: [{name: subnet-0123abcd}]}
  services: {vm-instance-demo: {}}
  objects:
    v1/pods/a-finished-one:
      metadata: {labels: &labels {kubevirt.io: virt-launcher, app.kubernetes.io/instance: vm-instance-demo}}
      status: {phase: Succeeded, podIP: 10.244.0.3}
    v1/pods/another-machine:
      metadata: {labels: {kubevirt.io: virt-launcher, app.kubernetes.io/instance: vm-instance-other}}
      status: {phase: Running, podIP: 10.244.0.4}
    v1/pods/no-labels: {metadata: {}}
    v1/pods/virt-launcher: &running
      metadata: {labels: *labels, annotations: {subnet-0123abcd.tenant-acme.ovn.kubernetes.io/ip_address: 172.16.0.2}}
      status: {phase: Running, podIP: 10.244.0.7, podIPs: [{ip: 10.244.0.7}], conditions: [{type: Ready, status: "True"}]}
  want:
    endpoints: *machine
    ip_address: 10.244.0.7
    ip_addresses: [10.244.0.7]
    network_addresses: {subnet-0123abcd: 172.16.0.2}
    power_state: Running
- kind: VMInstance
  about: the pod waits for a node
  objects: {v1/pods/virt-launcher: {metadata: {labels: *labels}, status: {phase: Pending}}}
  want: {power_state: Starting}
  pending: [endpoints, ip_address, ip_addresses]
- kind: VMInstance
  about: just halted
  spec: {runStrategy: Halted}
  objects: {v1/pods/virt-launcher: *running}
  want: {power_state: Stopping}
  pending: [endpoints]
