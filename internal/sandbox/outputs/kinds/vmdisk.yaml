kind: VMDisk
workloads: true
objects:
  - {claim: "{{.Release}}"}
