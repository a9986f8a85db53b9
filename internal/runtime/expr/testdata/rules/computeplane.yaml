ComputePlane:
  - {release: pr-3797, name: computeplane}
  - {release: pr-3797, name: computeplane, spec: {nodeGroups: {a: {roles: [ingress-nginx]}, b: {}}}}
  - {release: pr-3797, spec: {nodeGroups: {a: {roles: [ingress-nginx], maxReplicas: 0}}}, breaks: [fixed-name, ingress-group-required]}
  - {release: pr-3797, name: computeplane, spec: {nodeGroups: {a: {roles: [ingress-nginx], resources: {cpu: 1500m, memory: 4Gi}}}}, breaks: [whole-cores]}
