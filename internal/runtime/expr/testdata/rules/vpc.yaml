VirtualPrivateCloud:
  - {spec: {subnets: [{name: a, cidr: 10.0.0.0/24}], routes: [{cidr: 0.0.0.0/0, nextHopIP: 10.0.0.1}]}}
  - {spec: {subnets: [{name: a}], routes: [{cidr: 10.0.0.0/33, nextHopIP: 10.0.0.1}]}, breaks: [route-cidr-format, subnet-cidr-format]}
  - {old: {subnets: [{name: a, cidr: 10.0.0.0/24}]}, spec: {subnets: [{name: b, cidr: 10.0.1.0/24}, {name: a, cidr: 10.0.0.0/24}]}}
  - {old: {subnets: [{name: a, cidr: 10.0.0.0/24}, {name: b}]}, spec: {subnets: [{name: a, cidr: 10.0.0.0/16}]}, breaks: [subnet-cidr-changes, subnet-removed]}
  - {spec: {subnets: [{name: Front_1.a, cidr: 10.0.0.0/24}]}}
  - {spec: {subnets: [{name: a/b, cidr: 10.0.0.0/24}]}, breaks: [subnet-name-format]}
  - {spec: {subnets: [{name: a, cidr: 10.0.0.0/24}, {name: a, cidr: 10.0.1.0/24}]}, breaks: [subnet-name-unique]}
