kind: FoundationDB
workloads: true
objects:
  - configMap: "{{.Release}}-config"
    data: {cluster-file: 'sandbox:{{hash 8 .Release}}@{{.Address "10.244.0" .Release}}:4501'}
