OpenBAO:
  - {old: {replicas: 3}, spec: {replicas: 5}}
  - {old: {}, spec: {replicas: 3}, breaks: [storage-mode-changes]}
  - {name: a2345678901234567890123456789012345678901234}
  - {name: a23456789012345678901234567890123456789012345, breaks: [name-likely-too-long], says: at most 44}
