BootBox:
  - {name: bootbox, namespace: tenant-root}
  - {breaks: [fixed-name, fixed-namespace]}
  - {name: bootbox, namespace: tenant-root, spec: {machines: [{hostname: Srv1}, {hostname: a}, {hostname: a}]}, breaks: [object-name-collision, object-name-format]}
