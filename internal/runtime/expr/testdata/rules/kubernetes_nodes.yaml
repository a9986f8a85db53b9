KubernetesNodes:
  - {name: a-b-c, spec: {cluster: a}}
  - {name: a-b, breaks: [cluster-required]}
  - {name: ab, spec: {cluster: a}, breaks: [name-prefix]}
  - {name: ab, spec: {cluster: "?"}}
  - {name: a-b, spec: {cluster: a}, parent: {version: v1.35, nodeGroups: {}}}
  - {name: a-md0, spec: {cluster: a}, parent: {version: v1.35, nodeGroups: {b: {}}}}
  - {name: a-md0, spec: {cluster: a}, parent: {version: v1.35, nodeGroups: {}}, breaks: [name-collides]}
  - {name: a-b, spec: {cluster: a}, parent: {version: v1.34, nodeGroups: {b: {}}}, breaks: [name-collides, version-ahead-of-cluster], says: Set it to v1.34}
  - {name: a-b, spec: {cluster: a, resources: {memory: 2Gi}}, breaks: [resources-both-or-neither]}
  - {name: a-b, spec: {cluster: a, kubelet: {systemReservedMemory: "1e8", kubeReservedMemory: 0.5Gi, systemReservedCpu: "0.001", kubeReservedCpu: ""}}}
  - {name: a-b, spec: {cluster: a, kubelet: {kubeReservedMemory: 100m}}, breaks: [reserved-memory-format]}
  - {name: a-b, spec: {cluster: a, kubelet: {kubeReservedCpu: 1.5m}}, breaks: [reserved-cpu-format]}
  - {name: a-b, spec: {cluster: a, kubelet: {kubeReservedMemory: 0Mi}}, breaks: [reserved-positive]}
  - {name: a-b, spec: {cluster: a, kubelet: {systemReservedCpu: "0.0009"}}, breaks: [reserved-positive]}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionHardMemory: "0", evictionSoftMemory: 1Gi}}}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionHardMemory: "", evictionSoftMemory: 100%}}}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionHardMemory: .5%}}, breaks: [eviction-format]}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionHardMemory: 100Mi}}, breaks: [eviction-same-unit]}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionHardMemory: 0%}}, breaks: [eviction-percent-range]}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionSoftMemory: 100.5%}}, breaks: [eviction-percent-range]}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionHardMemory: 10%}}, breaks: [eviction-hard-below-soft]}
  - {name: a-b, spec: {cluster: a, kubelet: {evictionHardMemory: 1Gi, evictionSoftMemory: 1024Mi}}, breaks: [eviction-hard-below-soft]}
  - {name: a-b, spec: {cluster: a, resources: {cpu: 101m, memory: 551Mi}}, breaks: [whole-cores]}
  - {name: a-b, spec: {cluster: a, resources: {cpu: 1, memory: 550Mi}}, breaks: [reserved-memory-fits]}
  - {name: a-b, spec: {cluster: a, resources: {cpu: 100m, memory: 1Gi}}, breaks: [reserved-cpu-fits, whole-cores]}
  - {name: a-b, spec: {cluster: a, resources: {cpu: 2, memory: 10Gi}, kubelet: {kubeReservedMemory: 9011Mi, kubeReservedCpu: 1899m}}}
  - {name: a-b, spec: {cluster: a, resources: {cpu: 2, memory: 10Gi}, kubelet: {kubeReservedMemory: 9012Mi}}, breaks: [reserved-memory-fits]}
  - {name: a-b, spec: {cluster: a, resources: {cpu: 2, memory: 10Gi}, kubelet: {kubeReservedCpu: "1.9"}}, breaks: [reserved-cpu-fits]}
  - {name: a-b, spec: {cluster: a, instanceType: ""}}
  - {name: a-b, spec: {cluster: a, instanceType: "", kubelet: {evictionSoftMemory: 10%}}, breaks: [kubelet-memory-needs-size]}
  - {name: a-b, spec: {cluster: a, instanceType: "", kubelet: {kubeReservedCpu: 1m}}, breaks: [kubelet-cpu-needs-size]}
  - {name: a-b, spec: {cluster: a, instanceType: u1.nano, minReplicas: 11}, breaks: [instance-type-too-small, replicas-order]}
  - {name: a-b, spec: {cluster: a, maxUnhealthy: "-1", nodeStartupTimeout: 5 min}, breaks: [max-unhealthy-format, startup-timeout-format]}
  - {name: a-b, release: v1.7, spec: {cluster: a, osImage: {builtin: {}}}}
  - {name: a-b, release: v1.7, spec: {cluster: a, osImage: {builtin: {}, factory: {}}}, breaks: [os-image-one-source]}
  - {name: a-b, release: v1.7, spec: {cluster: a, readyFalseTimeout: 0s, readyUnknownTimeout: 1.5h, maxNodeProvisionTime: "30"}, breaks: [duration-format]}
  - {name: a-b, release: v1.7, spec: {cluster: a, podCpuLimit: 2}, breaks: [pod-cpu-needs-resources]}
  - {name: a-b, release: v1.7, spec: {cluster: a, instanceType: "", podCpuLimit: 0, podCpuRequest: 0}}
  - {name: a-b, release: v1.7, spec: {cluster: a, resources: {cpu: 2, memory: 4Gi}, podCpuLimit: 2, podCpuRequest: 2000m}}
  - {name: a-b, release: v1.7, spec: {cluster: a, instanceType: "", podCpuLimit: 0}, breaks: [pod-cpu-limit-range]}
  - {name: a-b, release: v1.7, spec: {cluster: a, instanceType: "", podCpuLimit: 1, podCpuRequest: 0}, breaks: [pod-cpu-request-range]}
  - {name: a-b, release: v1.7, spec: {cluster: a, instanceType: "", podCpuLimit: 1, podCpuRequest: 2}, breaks: [pod-cpu-request-range]}
  - {old: {}, spec: {maxReplicas: 3}}
  - {old: {version: v1.34}, spec: {roles: [a]}, breaks: [nodes-replaced, version-keeps-kubelet, version-replaces-nodes]}
  - {name: a-b, spec: {cluster: a, instanceType: "*a", roles: [GPU_1, a b]}, breaks: [instance-type-unquoted, role-format]}
  - {old: {version: v1.34}, release: v1.7, breaks: [version-replaces-nodes]}
  - {old: {}, spec: {kubelet: {kubeReservedCpu: 100m}}, breaks: [kubelet-is-fixed]}
  - {old: {}, spec: {kubelet: {kubeReservedCpu: 100m}}, release: v1.7, breaks: [machine-config-replaces-nodes]}
  - {old: {}, spec: {maxReplicas: 3}, release: v1.7}
  - {name: a-b, release: v1.7, spec: {cluster: a, resources: {cpu: 1500m, memory: 4Gi}}, breaks: [whole-cores-required]}
  - name: a-b
    spec: {cluster: a, minReplicas: 2}
    others: &cluster {Kubernetes/a: {version: v1.35}}
    apps: &clusters {Kubernetes: [{metadata: {name: a}, spec: {}}]}
    lists: &quota
      resourcequotas: [{metadata: {name: tenant-quota}, status: {hard: {limits.memory: 10Gi}, used: {limits.memory: 2Gi}}}]
  - {name: a-b, spec: {cluster: a, minReplicas: 3}, others: *cluster, apps: *clusters, lists: *quota, breaks: [quota-too-small-for-nodes], says: needs 12Gi}
  - {name: a-b, spec: {cluster: a}, others: *cluster, apps: {}, breaks: [cluster-missing]}
  - {old: {}, spec: {podCpuLimit: 2}, release: v1.7, breaks: [machine-config-replaces-nodes]}
