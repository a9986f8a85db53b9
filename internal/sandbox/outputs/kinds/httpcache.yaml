kind: HTTPCache
workloads: true
# One of its monitors selects a label that no pod has.
workloadsHangWhen: "true"
# Nginx does not start without an origin.
hangsWhen: not .Spec.endpoints
# The chart reads a value that its schema lacks.
invalid:
  when: eq (print .Spec.replicas) "<nil>"
  message: >-
    WorkloadMonitor.cozystack.io "{{.Release}}" is invalid: spec.replicas: Invalid value: "null":
    spec.replicas in body must be of type integer: "null"
objects:
  - {service: "{{.Release}}-haproxy", ports: "http:80", loadBalancer: .Spec.external}
