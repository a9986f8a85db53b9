- kind: VirtualPrivateCloud
  about: two subnets
  spec: {subnets: [{name: front, cidr: 10.0.1.0/24}, {name: back, cidr: 10.0.2.0/24}]}
  want:
    vpc_id: vpc-fcbc96
    subnet_ids: {front: subnet-e1bd4d21, back: subnet-83fbdb3f}
- kind: VirtualPrivateCloud
  about: no subnets
  want: {vpc_id: vpc-fcbc96, subnet_ids: {}}
- kind: VirtualPrivateCloud
  about: peers
  spec: {peers: [{tenantNamespace: tenant-b, vpcName: b}, {tenantNamespace: tenant-acme, vpcName: c}]}
  want:
    vpc_id: vpc-fcbc96
    subnet_ids: {}
    # These are the addresses that the chart renders for the two peers.
    peer_next_hops: {tenant-b/b: 169.254.85.33, tenant-acme/c: 169.254.77.221}
