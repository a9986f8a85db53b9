ComputePlane:
  - {release: pr-3797, name: computeplane}
  - {release: pr-3797, name: computeplane, spec: {nodeGroups: {a: {roles: [ingress-nginx]}, b: {}}}}
  - {release: pr-3797, spec: {nodeGroups: {a: {roles: [ingress-nginx], maxReplicas: 0}}}, breaks: [fixed-name, ingress-group-required]}
