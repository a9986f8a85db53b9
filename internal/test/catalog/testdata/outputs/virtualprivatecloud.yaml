- kind: VirtualPrivateCloud
  about: two subnets
  spec: {subnets: [{name: front, cidr: 10.0.1.0/24}, {name: back, cidr: 10.0.2.0/24}]}
  want:
    vpc_id: vpc-fcbc96
    subnet_ids: {front: subnet-e1bd4d21, back: subnet-83fbdb3f}
- kind: VirtualPrivateCloud
  about: no subnets
  want: {vpc_id: vpc-fcbc96, subnet_ids: {}}
