VirtualPrivateCloud:
  - {spec: {subnets: [{name: a, cidr: 10.0.0.0/24}], routes: [{cidr: 0.0.0.0/0, nextHopIP: 10.0.0.1}]}}
  - {spec: {subnets: [{name: a}], routes: [{cidr: 10.0.0.0/33, nextHopIP: 10.0.0.1}]}, breaks: [route-cidr-format, subnet-cidr-format]}
  - {old: {subnets: [{name: a, cidr: 10.0.0.0/24}]}, spec: {subnets: [{name: b, cidr: 10.0.1.0/24}, {name: a, cidr: 10.0.0.0/24}]}}
  - {old: {subnets: [{name: a, cidr: 10.0.0.0/24}, {name: b}]}, spec: {subnets: [{name: a, cidr: 10.0.0.0/16}]}, breaks: [subnet-cidr-changes, subnet-removed]}
  - {spec: {subnets: [{name: Front_1.a, cidr: 10.0.0.0/24}]}}
  - {spec: {subnets: [{name: a/b, cidr: 10.0.0.0/24}]}, breaks: [subnet-name-format]}
  - {spec: {subnets: [{name: a, cidr: 10.0.0.0/24}, {name: a, cidr: 10.0.1.0/24}]}, breaks: [subnet-name-unique]}
  - {spec: {subnets: [{name: a, cidr: 10.0.0.0/24}, {name: b, cidr: 10.0.1.0/24}]}}
  - {spec: {subnets: [{name: a, cidr: 10.0.1.0/24}, {name: b, cidr: 10.0.0.0/16}]}, breaks: [subnets-overlap], says: overlaps "a"}
  - {spec: {routes: [{cidr: 0.0.0.0/0, nextHopIP: 10.0.0.1/24}]}, breaks: [next-hop-format]}
  - {spec: {peers: &peers [{vpcName: b, tenantNamespace: tenant-b}]}, breaks: [peering-stalls]}
  # The address is the one that the chart renders for the peer.
  - {release: v1.7, spec: {peers: *peers, routes: [{cidr: 10.1.0.0/24, nextHopIP: 169.254.139.178}]}}
  - release: v1.7
    spec: {peers: *peers, routes: [{cidr: 10.1.0.0/24, nextHopIP: 169.254.0.1}]}
    breaks: [next-hop-is-no-peer]
    says: Use 169.254.139.178 for tenant-b/b.
  - destroy: true
    spec: {subnets: [{name: a}]}
    apps: &machines {VMInstance: [{metadata: {name: web}, spec: {networks: [{name: subnet-48278261}]}}]}
    breaks: [vpc-in-use]
    says: VMInstance web
  - {destroy: true, spec: {subnets: [{name: b}]}, apps: *machines}
