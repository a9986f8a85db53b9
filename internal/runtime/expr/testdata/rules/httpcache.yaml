HTTPCache:
  - {old: {}, spec: {nginx: {replicas: 3}}}
  - {old: {}, spec: {nginx: {replicas: 1}}, breaks: [fewer-caches]}
  - {name: a2345678901234567890123456789012345678}
  - {name: a23456789012345678901234567890123456789, breaks: [name-too-long], says: at most 38}
