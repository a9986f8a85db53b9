# yaml-language-server: $schema=overrides.schema.json
kind: VirtualPrivateCloud
typeName: vpc
description: A private network with subnets that virtual machines can attach to.
fields:
  subnets: The subnets. Renaming one replaces it, since its ID comes from its name.
  subnets.*.name: Name of the subnet, and its key in `subnet_ids`.
  subnets.*.cidr: IPv4 range of the subnet, in CIDR notation.
  peers: Other VPCs to connect to. Each must list this one too.
  peers.*.vpcName: Name of the other VPC.
  peers.*.tenantNamespace: Namespace of the other VPC.
  routes: Static routes of the VPC's router.
  routes.*.cidr: Destination, in CIDR notation.
  routes.*.nextHopIP: Address that packets for the destination are sent to.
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
rules:
  - id: subnet-cidr-format
    each: subnets.*
    require: isCIDR(self.?cidr.orValue('').split(',')[0])
    at: cidr
    message: >-
      The chart does not check cidr, and a subnet does not come up without a valid one. Write it like "10.0.0.0/24".
    warn: true
  - id: route-cidr-format
    each: routes.*.cidr
    require: isCIDR(self) || isIP(self)
    message: >-
      The chart does not check cidr, and a route does not work without a valid one. Write it like "10.0.0.0/24".
    warn: true
  - id: subnet-removed
    on: update
    each: subnets
    let:
      - name: gone
        value: oldSelf.map(s, s.name).filter(n, !self.exists(s, s.name == n))
    require: size(gone) == 0
    message: >-
      Removing or renaming one of subnets deletes it, and its id with it. Detach the virtual machines that use it
      first.
    detail: "'These go: ' + gone.join(', ') + '.'"
  - id: subnet-cidr-changes
    on: update
    each: subnets.*
    require: old.subnets.all(before, before.name != self.name || !has(before.cidr) || before.?cidr == self.?cidr)
    at: cidr
    message: >-
      Virtual machines keep the addresses that they have from the old cidr. Add a subnet under a new name, and move
      them to it.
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
