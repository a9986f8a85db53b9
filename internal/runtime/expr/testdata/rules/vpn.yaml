VPN:
  - {spec: {users: {a: {password: "*a'"}}}}
  - {spec: {users: {a: {password: 'canary"'}}}, breaks: [password-unescaped]}
  - {spec: {users: {a@example.org: {}}}, breaks: [secret-key-format]}
  - {spec: {externalIPs: [192.0.2.1, "2001:db8::1"]}}
  - {spec: {externalIPs: [192.0.2.1/32]}, breaks: [external-ip-format]}
  # Two instances of t1.nano need half a core and 256Mi.
  - lists: &quota
      resourcequotas:
        - {metadata: {name: tenant-quota}, status: {hard: {limits.cpu: "4", limits.memory: 4Gi}, used: {limits.cpu: "2", limits.memory: 2Gi}}}
        - {metadata: {name: not-counted-yet}, status: {hard: {limits.cpu: "0"}}}
        - {metadata: {name: scoped}, spec: {scopes: [Terminating]}, status: {hard: {limits.cpu: "0"}, used: {limits.cpu: "0"}}}
  - {spec: {resourcesPreset: c1.small}, lists: *quota}
  - {spec: {resourcesPreset: medium}, lists: *quota}
  - spec: {resourcesPreset: t1.medium}
    lists: *quota
    breaks: [quota-too-small]
    says: It needs 4 more of limits.cpu, and tenant-quota has 2 of 4 in use.
  - {spec: {resourcesPreset: t1.medium, resources: {cpu: 1}}, lists: *quota}
  - {spec: {resourcesPreset: m1.nano}, lists: *quota, breaks: [quota-too-small], says: needs 4Gi more of limits.memory}
  - {spec: {resourcesPreset: m1.nano, replicas: 0}, lists: *quota}
  - {spec: {resourcesPreset: "?"}, lists: *quota}
  - {spec: {resourcesPreset: m1.large}, lists: {}}
  - spec: {resourcesPreset: m1.nano}
    lists: {<<: *quota, workloadmonitors: [{metadata: {name: vpn-demo}}]}
  - {old: {resourcesPreset: c1.small}, spec: {resourcesPreset: c1.small, replicas: 4}, lists: *quota}
  - {old: {resourcesPreset: c1.small}, spec: {resourcesPreset: c1.small, replicas: 5}, lists: *quota, breaks: [quota-too-small-to-grow]}
