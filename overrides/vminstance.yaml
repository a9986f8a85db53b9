# yaml-language-server: $schema=overrides.schema.json
kind: VMInstance
description: >-
  A virtual machine that boots from `cozystack_vmdisk` disks. Changes to its hardware take effect at its next start.
  See [Virtual machines](../guides/virtual-machines.md).
workloads:
  when: spec.runStrategy in ['Always', 'RerunOnFailure']
  reason: The WorkloadMonitor needs a ready pod, and only these strategies make sure that the machine has one.
fields:
  runStrategy: When the machine runs. `Always` keeps it on, `Halted` keeps it off, `Manual` leaves it to you, `RerunOnFailure` restarts it after a crash, and `Once` never restarts it.
  instanceType: Instance type that gives the machine its CPU and memory. Set it to `""` to size the machine by `resources` alone.
  instanceProfile: Preference that picks devices and firmware to suit the guest system. Empty applies none.
  resources: >-
    Size of the machine, instead of the instance type's. Set all three attributes. Before Cozystack v1.7, also set
    `instance_type = ""`.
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
  sshKeys: Public SSH keys that cloud-init installs at the first boot. Removing one here does not remove it from the guest.
  cloudInit:
    description: User data for cloud-init. A machine that has booted runs it again only after `cloud_init_seed` changes.
    sensitive: true
    reason: User data often holds passwords and tokens.
  cloudInitSeed: Any text. Changing it gives the machine a new firmware UUID, so that cloud-init takes it for a new one.
  firmware: The firmware that boots the machine, instead of what `instance_profile` prefers.
  firmware.bootloader: Kind of firmware, `bios` or `uefi`.
  firmware.secureBoot: Whether UEFI boots only signed software. It needs `bootloader = "uefi"`.
  firmware.efiPersistent: Whether UEFI variables, such as enrolled keys, survive a restart. It needs `bootloader = "uefi"`.
  netplanDhcp: Whether the guest gets a netplan configuration that asks for its addresses by DHCP.
outputs:
  # Only a cluster admin may read the VirtualMachineInstance. A tenant reads the pod, whose address the guest takes over.
  ip_address:
    description: Address of the machine in the pod network. Null unless it runs.
    type: string
    optional: true
    when: spec.runStrategy != 'Halted'
    awaited: spec.runStrategy == 'Always'
    value: |
      cel.bind(first, cluster.optionalObject('kubevirt.io/v1', 'virtualmachineinstances', release).?status.?interfaces[?0],
        first.?ipAddress.hasValue() ? first.value().ipAddress :
        cluster.list('v1', 'pods').filter(pod, pod.metadata.?labels[?'kubevirt.io'].orValue('') == 'virt-launcher'
          && pod.metadata.labels[?'app.kubernetes.io/instance'].orValue('') == release
          && pod.?status.?phase.orValue('') == 'Running')[0].status.podIP)
    changesWith: [runStrategy]
  ip_addresses:
    description: All addresses of the machine in the pod network. Null unless it runs.
    type: list(string)
    optional: true
    when: spec.runStrategy != 'Halted'
    awaited: spec.runStrategy == 'Always'
    value: |
      cel.bind(first, cluster.optionalObject('kubevirt.io/v1', 'virtualmachineinstances', release).?status.?interfaces[?0],
        first.?ipAddress.hasValue() ? first.?ipAddresses.orValue([first.value().ipAddress]) :
        cluster.list('v1', 'pods').filter(pod, pod.metadata.?labels[?'kubevirt.io'].orValue('') == 'virt-launcher'
          && pod.metadata.labels[?'app.kubernetes.io/instance'].orValue('') == release
          && pod.?status.?phase.orValue('') == 'Running')[0].status.podIPs.map(address, address.ip))
    changesWith: [runStrategy]
  network_addresses:
    description: Address that each of `networks` has leased to the machine, by subnet ID. Null unless it runs and has networks.
    type: map(string)
    optional: true
    when: spec.runStrategy != 'Halted' && isSet(spec.?networks)
    value: |
      cel.bind(annotations, cluster.list('v1', 'pods').filter(pod, pod.metadata.?labels[?'kubevirt.io'].orValue('') == 'virt-launcher'
          && pod.metadata.labels[?'app.kubernetes.io/instance'].orValue('') == release
          && pod.?status.?phase.orValue('') == 'Running')[0].metadata.annotations,
        spec.networks.transformMapEntry(i, network,
          {network.name: annotations[network.name + '.' + ns + '.ovn.kubernetes.io/ip_address']}))
    changesWith: [runStrategy, networks]
  power_state:
    description: >-
      `Running`, `Starting`, `Stopping` or `Stopped`, as the machine's pod showed it at the last refresh. A paused machine
      counts as `Starting`, and one that has no pod yet as `Stopped`.
    type: string
    optional: true
    value: |
      cel.bind(pods, cluster.list('v1', 'pods').filter(pod, pod.metadata.?labels[?'kubevirt.io'].orValue('') == 'virt-launcher'
          && pod.metadata.labels[?'app.kubernetes.io/instance'].orValue('') == release
          && !(pod.?status.?phase.orValue('') in ['Succeeded', 'Failed'])),
        size(pods) == 0 ? 'Stopped'
        : spec.runStrategy == 'Halted' || pods.all(pod, has(pod.metadata.deletionTimestamp)) ? 'Stopping'
        : pods.exists(pod, pod.?status.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status == 'True')) ? 'Running'
        : 'Starting')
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
let:
  - name: portless
    value: isSet(spec.?external) && spec.externalMethod == 'PortList' && !isSet(spec.?externalPorts)
  - name: sizes
    value: "[spec.?resources.?cpu, spec.?resources.?sockets, spec.?resources.?memory].filter(v, isSet(v))"
rules:
  - id: sizing-required
    require: >-
      isSet(spec.?instanceType)
      || [spec.?resources.?cpu, spec.?resources.?sockets, spec.?resources.?memory].all(v, isSet(v))
    at: resources
    message: With an empty instance_type, set all of resources.cpu, resources.sockets and resources.memory.
    guards: [e37e66dc2a]
  - id: whole-cores
    each: [resources.cpu, resources.sockets]
    require: string(self).matches('^[0-9]+([.]0+)?$')
    message: >-
      resources.cpu and resources.sockets are counts, and the machine does not get the size that this value asks for.
      Use a whole number, such as "2".
    refusedBy: the provider
  - id: port-range
    each: externalPorts.*
    require: "!isSet(spec.?external) || self >= 1 && self <= 65535"
    message: Each of external_ports must be from 1 to 65535.
    refusedBy: Kubernetes
  - id: port-repeated
    each: externalPorts
    require: "!isSet(spec.?external) || size(self.distinct()) == size(self)"
    message: external_ports has a port twice, and a Service may list it only once. Remove the repetition.
    refusedBy: Kubernetes
  - id: ports-required
    require: "!portless || cluster.atLeast('v1.6.5')"
    at: externalPorts
    message: >-
      With external_method = "PortList", an external machine needs at least one of external_ports. Add a port, or set
      external_method = "WholeIP" to pass every port.
    refusedBy: Kubernetes
    except: [v1.7]
  # A cluster shows no sign of v1.6.6.
  - id: ports-required-unsure
    title: "{object} may fail to install with no ports"
    require: "!portless || !cluster.atLeast('v1.6.5') || cluster.atLeast('v1.7.2')"
    at: externalPorts
    message: >-
      An external machine with empty external_ports works from Cozystack v1.6.6 and v1.7.2. On v1.6.5, v1.7.0 and v1.7.1
      Kubernetes refuses its Service, so add a port there.
    warn: true
  - id: disk-bus
    each: disks.*.bus
    require: self in ['', 'virtio', 'sata', 'scsi', 'usb']
    message: The bus of each of disks must be "virtio", "sata", "scsi" or "usb".
    refusedBy: KubeVirt
  - id: network-repeated
    each: networks
    require: size(duplicates(self.map(network, network.?name.orValue('')))) == 0
    message: networks has a subnet twice, and a machine can have only one interface in it. Remove the repetition.
    refusedBy: KubeVirt
  - id: network-by-name
    title: "{object} will not start with this network"
    each: networks.*.name
    require: >-
      self.matches('^subnet-[0-9a-f]{8}$') || !cluster.apps('VirtualPrivateCloud').exists(vpc,
      vpc.spec.?subnets.orValue([]).exists(subnet, subnet.name == self))
    message: >-
      Each of networks takes the ID of a subnet, and this is its name. Take the ID from the VPC's map of subnet IDs.
    warn: true
  - id: running-ignored
    title: The key "running" has no effect
    require: "!('running' in spec)"
    at: runStrategy
    message: The chart ignores the key "running". Use run_strategy.
    warn: true
  # With an empty seed the chart keeps the machine's UUID, so emptying it is no change.
  - id: cloud-init-not-rerun
    title: "{object} does not apply the new settings if it has booted"
    on: update
    require: >-
      spec.cloudInit == old.cloudInit && spec.sshKeys.all(k, k in old.sshKeys)
      || spec.cloudInitSeed != old.cloudInitSeed && spec.cloudInitSeed != ''
    at: cloudInit
    message: >-
      cloud-init applies cloud_init and ssh_keys only at the first boot. To have it run again, give cloud_init_seed a new
      value that is not empty, and restart the machine.
    notInPlace: A machine that has booted ignores new `cloud_init` and `ssh_keys`. Change `cloud_init_seed` too, and restart it.
  - id: ssh-key-not-revoked
    title: The removed SSH key still opens {object}
    on: update
    each: sshKeys
    require: oldSelf.all(k, k in self)
    message: >-
      A key that leaves ssh_keys stays in the guest, because cloud-init only adds keys. Delete it from the authorized keys
      inside the machine.
    notInPlace: Removing one of `ssh_keys` does not take it out of the guest. Delete it inside the machine.
  - id: restart-needed
    title: "{object} may need a restart"
    on: update
    require: >-
      'Halted' in [spec.runStrategy, old.runStrategy]
      || [spec.instanceType, spec.instanceProfile, spec.cpuModel, spec.resources, spec.disks, spec.gpus, spec.networks,
      spec.?firmware.orValue({})] == [old.instanceType, old.instanceProfile, old.cpuModel, old.resources, old.disks,
      old.gpus, old.networks, old.?firmware.orValue({})]
    message: >-
      A running machine may keep its hardware until it restarts. Restart it to apply instance_type,
      instance_profile, cpu_model, resources, disks, gpus, networks or firmware.
    notInPlace: New hardware, disks and networks may reach a running machine only when it restarts.
  - id: service-recreated
    title: "{object} drops its connections"
    on: update
    each: external
    require: self == oldSelf
    message: >-
      A change to external recreates the Service of this machine, which drops its connections and its external
      address. Update the DNS records that point at it.
  - id: sized-twice
    require: >-
      !isSet(spec.?instanceType)
      || !(isSet(spec.?resources.?memory) || isSet(spec.?resources.?cpu) && isSet(spec.?resources.?sockets))
    at: resources
    message: >-
      A machine is sized by instance_type or by resources, and instance_type has a default. Set instance_type = "" to
      use resources.
    refusedBy: KubeVirt
    except: [v1.7]
  - id: cores-ignored
    title: "{object} keeps the size of its instance type"
    require: "!isSet(spec.?instanceType) || size(sizes) != 1 || isSet(spec.?resources.?memory)"
    at: resources
    message: >-
      The chart ignores resources.cpu without resources.sockets, and the other way round. Set both with resources.memory,
      and set instance_type = "".
    warn: true
    except: [v1.7]
  - id: sized-in-part
    require: "!isSet(spec.?instanceType) || size(sizes) in [0, 3]"
    at: resources
    message: >-
      resources takes the place of instance_type only as a whole. Set all of resources.cpu, resources.sockets and
      resources.memory, or none.
    since: v1.7
  - id: firmware-needs-uefi
    title: This firmware setting has no effect
    each: firmware
    require: self.?bootloader.orValue('') == 'uefi' || !isSet(self.?secureBoot) && !isSet(self.?efiPersistent)
    message: firmware.secure_boot and firmware.efi_persistent apply only to UEFI. Set firmware.bootloader = "uefi".
    warn: true
  - {use: quota}
  - use: object-names
    each: disks
    let:
      - {name: objectNames, value: "self.map(disk, 'disk-' + disk.name)"}
      - {name: longest, value: "63"}
  - use: name-likely-too-long
    when: size(release + '-update-hook') > 63 && !cluster.atLeast('v1.7.2')
    let:
      - {name: longest, value: "63 - size('-update-hook')"}
      - name: why
        value: >-
          'The Job that changes its type is named after it, and Kubernetes refuses a Job whose name passes 63 characters.'
  - {use: needed, each: external}
  - {use: unquoted, each: [disks.*.bus, gpus.*.name, instanceProfile, instanceType, networks.*.name]}
  - {use: unquoted, each: subnets.*.name, when: "!isSet(spec.networks)"}
