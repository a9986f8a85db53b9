kind: HTTPCache
workloads: true
# The chart reads a value that its schema lacks.
invalid:
  when: eq (print .Spec.replicas) "<nil>"
  message: >-
    WorkloadMonitor.cozystack.io "{{.Release}}" is invalid: spec.replicas: Invalid value: "null":
    spec.replicas in body must be of type integer: "null"
objects:
  - {service: "{{.Release}}-haproxy", ports: "http:80", loadBalancer: .Spec.external}
