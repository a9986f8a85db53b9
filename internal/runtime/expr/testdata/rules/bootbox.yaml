BootBox:
  - {name: bootbox, namespace: tenant-root}
  - {breaks: [fixed-name, fixed-namespace]}
  - {name: bootbox, namespace: tenant-root, spec: {whitelistHTTP: false, machines: [{hostname: Srv1}, {hostname: a}, {hostname: a}]}, breaks: [object-name-collision, object-name-format]}
  - {name: bootbox, namespace: tenant-root, spec: {whitelist: [192.0.2.0/24], machines: &machines [{hostname: a, mac: ["00:00:5E:00:53:01"]}]}}
  - {name: bootbox, namespace: tenant-root, spec: {machines: *machines}, breaks: [nobody-may-boot]}
  - {name: bootbox, namespace: tenant-root, spec: {whitelistHTTP: false, machines: [{hostname: a, mac: [00-00-5e-00-53-01]}]}, breaks: [mac-format]}
