# yaml-language-server: $schema=overrides.schema.json
kind: BootBox
description: Boots bare-metal machines into Talos Linux over the network. There is one, named `bootbox`, in `tenant-root`.
writeAccess: A tenant's admin group may not write a BootBox. Use its super-admin group or its service account.
fields:
  whitelistHTTP: Whether only the networks in `whitelist` may fetch the boot files.
  whitelist: Networks, in CIDR notation, that may fetch the boot files. With `whitelist_http` on and no network, none may.
  machines: Machines that get a DHCP lease and may boot from the network.
  machines.*.hostname: Host name to give the machine.
  machines.*.arch: Processor architecture, such as `x86_64`.
  machines.*.mac: MAC addresses of the interfaces that may boot.
  machines.*.ip: Address to lease to the machine.
  machines.*.ip.address: The address itself, without a prefix length.
  machines.*.ip.gateway: Address of the default router.
  machines.*.ip.netmask: Network mask, such as `255.255.255.0`.
  machines.*.leaseTime: Length of the lease, in seconds.
  machines.*.nameServers: DNS servers to announce.
  machines.*.timeServers: NTP servers to announce.
  machines.*.uefi: Whether the machine boots through UEFI.
outputs:
  endpoints:
    description: Address of the boot file server inside the cluster.
    type: object({host = string, port = number})
    value: |
      {'host': cluster.host(cluster.service('bootbox').metadata.name), 'port': 80}
  url:
    description: Public URL of the boot file server.
    type: string
    optional: true
    value: |
      'https://' + cluster.object('networking.k8s.io/v1', 'ingresses', 'bootbox').spec.rules[0].host
rules:
  - id: fixed-name
    require: name == 'bootbox'
    subject: name
    message: The chart installs under one name only. Set name = "bootbox".
    guards: [02a5c04890]
  - id: fixed-namespace
    require: ns == 'tenant-root'
    subject: namespace
    message: The chart installs in the root tenant only. Set namespace = "tenant-root".
    guards: [a02e4bc00e]
  - use: object-names
    each: machines
    let:
      - {name: objectNames, value: "self.map(machine, machine.hostname)"}
      - {name: longest, value: "253"}
  - {use: unquoted, each: machines.*.mac.*}
  - id: nobody-may-boot
    title: No machine can boot from {object}
    require: "!isSet(spec.?machines) || !isSet(spec.?whitelistHTTP) || isSet(spec.?whitelist)"
    at: whitelist
    message: >-
      whitelist_http is on by default, and with an empty whitelist nobody may fetch the boot files. Add the network of
      the machines to whitelist.
    warn: true
  - {use: networks, each: whitelist.*}
  - id: mac-format
    each: machines.*.mac.*
    require: self.matches('([0-9A-Fa-f]{2}:){5}[0-9A-Fa-f]{2}')
    message: Write each mac as six pairs of hex digits with colons between them, such as "00:00:5e:00:53:01".
    refusedBy: Kubernetes
