Harbor:
  - {breaks: [scanner-needs-storage-class]}
  - {spec: {storageClass: replicated}}
  - {spec: {trivy: {enabled: false}}}
  - {old: {storageClass: a}, spec: {storageClass: a, host: b}}
  - {old: {}, spec: {trivy: {enabled: false}}}
  - {old: {}, spec: {trivy: {size: 1Mi}, database: {size: 1Mi}, redis: {size: 1Mi}}, breaks: [scanner-blocks-update, volume-shrinks]}
  - {name: a2345678901234567890123456789012345, spec: {storageClass: a}}
  - {name: a23456789012345678901234567890123456, spec: {storageClass: a}, breaks: [name-too-long], says: at most 35}
