# yaml-language-server: $schema=overrides.schema.json
kind: VirtualPrivateCloud
typeName: vpc
description: A private network with subnets that virtual machines can attach to. See [Networks](../guides/networks.md).
workloads:
  when: "false"
  reason: The chart has no WorkloadMonitor.
fields:
  subnets: The subnets, whose ranges must not overlap. Each admits only traffic from its own range. Renaming one replaces it, since its ID comes from its name.
  subnets.*.name: Name of the subnet, and its key in `subnet_ids`.
  subnets.*.cidr: IPv4 range of the subnet, in CIDR notation.
  peers: Other VPCs to connect to. Each must list this one too. [Peering is unlikely to work](../guides/networks.md#peering) up to Cozystack v1.6.2.
  peers.*.vpcName: Name of the other VPC.
  peers.*.tenantNamespace: Namespace of the other VPC.
  routes: Static routes of the VPC's router.
  routes.*.cidr: Destination, in CIDR notation.
  routes.*.nextHopIP: Address that packets for the destination are sent to.
  subnets.*.allowSubnets: Other ranges, in CIDR notation, whose traffic the subnet admits.
outputs:
  vpc_id:
    description: Name of the VPC in the platform's network.
    type: string
    value: |
      'vpc-' + sha256(ns + '/' + release).substring(0, 6)
  subnet_ids:
    description: IDs by subnet name, as `networks` of a `cozystack_vminstance` takes them.
    type: map(string)
    value: |
      cel.bind(vpc, 'vpc-' + sha256(ns + '/' + release).substring(0, 6),
        spec.subnets.map(subnet, subnet.name).distinct().transformMapEntry(i, subnet,
          {subnet: 'subnet-' + sha256(ns + '/' + vpc + '/' + subnet).substring(0, 8)}))
    changesWith: [subnets]
  peer_next_hops:
    description: Address of each peer's router, by `<tenant_namespace>/<vpc_name>`, to give as `next_hop_ip` of a route to that peer. Null without peers.
    type: map(string)
    when: isSet(spec.?peers)
    # Both sides derive one /30 from their two IDs. The lower ID takes its first address.
    value: &nextHops |
      spec.?peers.orValue([]).map(peer, peer.tenantNamespace + '/' + peer.vpcName).distinct().transformMapEntry(i, peer,
        cel.bind(ids, [ns + '/' + release, peer.replace('/', '/' + prefix)].map(vpc, 'vpc-' + sha256(vpc).substring(0, 6)),
          cel.bind(digits, sha256(ids.sort().join('/')).substring(0, 4).split('').map(d, '0123456789abcdef'.indexOf(d)), {
            peer: '169.254.' + string((digits[0] * 16 + digits[1]) % 254 + 1) + '.'
              + string((digits[2] * 16 + digits[3]) % 64 * 4 + (ids[0] < ids[1] ? 2 : 1))
          })))
    changesWith: [peers]
let:
  - name: nextHops
    value: *nextHops
  - name: vpc
    value: "'vpc-' + sha256(ns + '/' + release).substring(0, 6)"
rules:
  - id: subnet-cidr-format
    title: This subnet will not come up
    each: subnets.*
    require: isCIDR(self.?cidr.orValue('').split(',')[0])
    at: cidr
    message: >-
      The chart does not check cidr, and a subnet does not come up without a valid one. Write it like "10.0.0.0/24".
    warn: true
  - id: route-cidr-format
    title: This route will not work
    each: routes.*.cidr
    require: isCIDR(self) || isIP(self)
    message: >-
      The chart does not check cidr, and a route does not work without a valid one. Write it like "10.0.0.0/24".
    warn: true
  - id: subnet-removed
    title: "{object} loses a subnet"
    on: update
    each: subnets
    let:
      - name: gone
        value: oldSelf.map(s, s.name).filter(n, !self.exists(s, s.name == n))
    require: size(gone) == 0
    message: >-
      Removing or renaming one of subnets deletes it, and its id with it. Detach the virtual machines that use it
      first.
    detail: "'The deleted subnets are: ' + gone.join(', ') + '.'"
  - id: subnet-cidr-changes
    title: Machines keep their old addresses
    on: update
    each: subnets.*
    let:
      - {name: before, value: "old.subnets.transformMapEntry(i, subnet, has(subnet.cidr), {subnet.name: subnet})"}
    require: "!(self.name in before) || before[self.name].?cidr == self.?cidr"
    at: cidr
    message: >-
      Virtual machines keep the addresses that they have from the old cidr. Add a subnet under a new name, and move
      them to it.
    notInPlace: A new `cidr` does not renumber the machines in a subnet. Add a subnet under a new name, and move them to it.
  - id: subnet-name-format
    each: subnets.*.name
    require: self.matches(r'^([A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?)?$') && (self == '' || type(fromYAML(self)) == string)
    message: >-
      The name of a subnet becomes a label. Use up to 63 letters, digits, dashes, dots and underscores, with a letter
      first and a letter or digit last.
    refusedBy: Kubernetes
  - id: subnet-name-unique
    each: subnets
    let:
      - name: repeated
        value: duplicates(self.map(subnet, subnet.name))
    require: size(repeated) == 0
    message: Two of subnets have one name, and so one id. Rename one.
    detail: "'The name is ' + strings.quote(repeated[0]) + '.'"
    refusedBy: Kubernetes
  - {use: unquoted, each: subnets.*.cidr}
  - {use: unquoted-within, each: [peers.*.tenantNamespace, peers.*.vpcName]}
  - id: subnets-overlap
    each: subnets.*
    let:
      - name: overlapping
        value: >-
          spec.subnets.slice(0, key).filter(other, isCIDR(other.?cidr.orValue(''))
          && (cidr(other.cidr).containsCIDR(self.cidr) || cidr(self.cidr).containsCIDR(other.cidr)))
    require: "!isCIDR(self.?cidr.orValue('')) || size(overlapping) == 0"
    at: cidr
    message: Two of subnets overlap, so one of them would never come up. Give each a range of its own.
    detail: "'This one overlaps ' + strings.quote(overlapping[0].name) + '.'"
    refusedBy: Kube-OVN
  - id: next-hop-format
    title: This route will not work
    each: routes.*.nextHopIP
    require: self.split(',').all(address, isIP(address))
    message: The next_hop_ip of a route must be an address with no prefix length, such as "10.0.0.1".
    warn: true
  - id: next-hop-is-no-peer
    title: This route leads to no peer
    each: routes.*.nextHopIP
    let:
      - {name: addresses, value: "counts(nextHops.transformList(peer, address, address))"}
    require: "!self.startsWith('169.254.') || size(nextHops) == 0 || self in addresses"
    message: This next_hop_ip is in the range of peering links, but none of peers has it.
    detail: "'Use ' + nextHops.transformList(peer, address, address + ' for ' + peer).sort().join(', ') + '.'"
    warn: true
  # The chart gives the link's address with no prefix length. Which release mends that is not known.
  - id: peering-stalls
    title: Peering is likely to stall {object}
    each: peers
    require: size(self) == 0
    message: >-
      Kube-OVN rejects the link address that the chart gives it for peers, and then stops setting up the VPC, its routes
      included, while apply succeeds. Check the connection, and remove peers if it fails. A machine with an interface in
      each VPC of one tenant can route between them instead.
    warn: true
    except: [v1.7]
  - id: vpc-in-use
    title: Machines lose their network with {object}
    on: destroy
    let:
      - name: ids
        value: spec.subnets.map(subnet, 'subnet-' + sha256(ns + '/' + vpc + '/' + subnet.name).substring(0, 8))
      - name: machines
        value: >-
          cluster.apps('VMInstance').filter(machine, machine.spec.?networks.orValue([]).exists(network,
          network.?name.orValue('') in ids)).map(machine, machine.metadata.name).sort()
    require: size(ids) == 0 || size(machines) == 0
    message: >-
      A virtual machine is attached to one of subnets, and cannot start again without it. Detach the machine first,
      unless this apply destroys or changes it too.
    detail: "'It is used by VMInstance ' + machines.join(', VMInstance ') + '.'"
