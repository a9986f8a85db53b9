# yaml-language-server: $schema=overrides.schema.json
kind: VMInstance
description: A virtual machine that boots from `cozystack_vmdisk` disks. Changes to its hardware take effect at its next start.
fields:
  runStrategy: When the machine runs. `Always` keeps it on, `Halted` keeps it off, `Manual` leaves it to you, `RerunOnFailure` restarts it after a crash, and `Once` never restarts it.
  instanceType: Instance type that gives the machine its CPU and memory. Set it to `""` to size the machine by `resources` alone.
  instanceProfile: Preference that picks devices and firmware to suit the guest system. Empty applies none.
  resources: Size of the machine. Without an instance type, all three attributes are needed.
  resources.cpu: Whole cores in each socket.
  resources.sockets: Sockets that the guest sees, each with `cpu` cores.
  cpuModel: CPU model that the guest sees, such as `host-passthrough`. Empty leaves it to the platform.
  gpus: GPUs to attach, one item a device.
  disks: Disks to attach, in boot order.
  disks.*.name: Name of a `cozystack_vmdisk` in the same namespace.
  disks.*.bus: Bus that the disk is attached to, such as `virtio`, `sata` or `scsi`.
  networks: VPC subnets to attach the machine to, besides the pod network.
  networks.*.name: ID of the subnet, from `subnet_ids` of a `cozystack_vpc`.
  subnets:
    omit: true
    reason: Upstream deprecates it for networks.
  external: Whether the machine gets an address outside the cluster.
  externalMethod: What reaches the machine at that address. `PortList` passes `external_ports`, and `WholeIP` passes everything.
  externalPorts: TCP ports that are passed with `PortList`.
  externalAllowICMP: Whether ICMP, and so ping, is passed with `PortList`.
  sshKeys: Public SSH keys that may sign in.
  cloudInit:
    description: User data for cloud-init. A machine that has booted runs it again only after `cloud_init_seed` changes.
    sensitive: true
    reason: User data often holds passwords and tokens.
  cloudInitSeed: Any text. Changing it gives the machine a new firmware UUID, so that cloud-init takes it for a new one.
outputs:
  ip_address:
    description: Address of the first interface, while the machine runs. Only a cluster admin can read it; it is null for a tenant.
    type: string
    optional: true
    awaited: spec.runStrategy == 'Always'
    value: cluster.object('kubevirt.io/v1', 'virtualmachineinstances', release).status.interfaces[0].ipAddress
    changesWith: [runStrategy]
  ip_addresses:
    description: All addresses of the first interface, while the machine runs. Only a cluster admin can read them; they are null for a tenant.
    type: list(string)
    optional: true
    awaited: spec.runStrategy == 'Always'
    value: |
      cel.bind(first, cluster.object('kubevirt.io/v1', 'virtualmachineinstances', release).status.interfaces[0],
        has(first.ipAddresses) ? first.ipAddresses : [first.ipAddress])
    changesWith: [runStrategy]
  endpoints:
    description: Host name of the machine inside the cluster.
    type: object({host = string})
    value: |
      {'host': cluster.host(cluster.service(release).metadata.name)}
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release).status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
rules:
  - id: sizing-required
    require: >-
      isSet(spec.?instanceType)
      || [spec.?resources.?cpu, spec.?resources.?sockets, spec.?resources.?memory].all(v, isSet(v))
    at: resources
    message: With an empty instance_type, set all of resources.cpu, resources.sockets and resources.memory.
    guards: [e37e66dc2a]
  - id: whole-cores
    each: resources.cpu
    require: string(self).matches('^[0-9]+([.]0+)?$')
    message: >-
      resources.cpu is a count of cores, and the chart reads anything else as 0. Use a whole number, such as "2".
    warn: true
  - id: port-range
    each: externalPorts.*
    require: self >= 1 && self <= 65535
    message: Each of external_ports must be from 1 to 65535, or the Service is refused.
    warn: true
  - id: running-ignored
    require: "!('running' in spec)"
    at: runStrategy
    message: The chart ignores the key "running". Use run_strategy.
    warn: true
  - id: cloud-init-not-rerun
    on: update
    require: spec.cloudInit == old.cloudInit || spec.cloudInitSeed != old.cloudInitSeed
    at: cloudInit
    message: >-
      A machine that has booted does not run a new cloud_init. Change cloud_init_seed too, to have it run at the
      next start.
  - id: restart-needed
    on: update
    require: >-
      [spec.instanceType, spec.instanceProfile, spec.cpuModel, spec.resources, spec.disks, spec.gpus, spec.networks]
      == [old.instanceType, old.instanceProfile, old.cpuModel, old.resources, old.disks, old.gpus, old.networks]
    message: >-
      A running machine may keep its hardware until it restarts. Restart it to apply instance_type,
      instance_profile, cpu_model, resources, disks, gpus or networks.
  - id: service-recreated
    on: update
    each: external
    require: self == oldSelf
    message: >-
      A change to external recreates the Service of this machine, which drops its connections and its external
      address.
  - id: sized-twice
    require: >-
      !isSet(spec.?instanceType)
      || !(isSet(spec.?resources.?memory) || isSet(spec.?resources.?cpu) && isSet(spec.?resources.?sockets))
    at: resources
    message: >-
      A machine is sized by instance_type or by resources, and instance_type has a default. Set instance_type = "" to
      use resources.
    refusedBy: KubeVirt
  - use: object-names
    each: disks
    let:
      - {name: objectNames, value: "self.map(disk, 'disk-' + disk.name)"}
      - {name: longest, value: "63"}
  - use: name-likely-too-long
    let:
      - {name: longest, value: "63 - size('-update-hook')"}
      - name: why
        value: >-
          'The Job that changes its type is named after it, and Kubernetes refuses a Job whose name passes 63 characters.'
  - {use: needed, each: external}
  - {use: unquoted, each: [disks.*.bus, gpus.*.name, instanceProfile, instanceType, networks.*.name]}
  - {use: unquoted, each: subnets.*.name, when: "!isSet(spec.networks)"}
