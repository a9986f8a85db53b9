Qdrant:
  - {old: {}, spec: {replicas: 2}}
  - {old: {replicas: 2}, breaks: [fewer-replicas]}
  - {name: a2345678901234567890123456789012345678901}
  - {name: a23456789012345678901234567890123456789012, breaks: [name-likely-too-long], says: at most 41}
  - {spec: {resourcesPreset: null}, breaks: [null-drops-needed-default]}
  - {spec: {storageClass: "*a"}, breaks: [value-unquoted]}
