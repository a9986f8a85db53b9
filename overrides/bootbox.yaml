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
