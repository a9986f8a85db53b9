HTTPCache:
  - {old: {}, spec: {nginx: {replicas: 3}}}
  - {old: {}, spec: {nginx: {replicas: 1}}, breaks: [fewer-caches]}
  - {name: a2345678901234567890123456789012345678, spec: &origin {endpoints: ["192.0.2.1:80"]}}
  - {name: a23456789012345678901234567890123456789, spec: *origin, breaks: [name-too-long], says: at most 38}
  - {breaks: [origin-required]}
  - {spec: {endpoints: ["http://192.0.2.1:80"]}, breaks: [origin-format]}
