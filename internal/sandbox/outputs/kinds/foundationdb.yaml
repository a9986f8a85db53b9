kind: FoundationDB
workloads: true
workloadsHangWhen: not .Spec.monitoring.enabled
objects:
  - configMap: "{{.Release}}-config"
    readableBy: '{{if .AtLeast "v1.6.4" "v1.7.0"}}use{{end}}'
    data: {cluster-file: 'sandbox:{{hash 8 .Release}}@{{.Address "10.244.0" .Release}}:4501'}
