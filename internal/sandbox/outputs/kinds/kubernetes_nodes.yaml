kind: KubernetesNodes
workloads: true
