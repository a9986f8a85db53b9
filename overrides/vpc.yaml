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
