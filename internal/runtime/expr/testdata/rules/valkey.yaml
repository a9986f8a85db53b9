Valkey:
  - {release: v1.7, spec: {size: 0, external: true}}
  - {release: v1.7, old: {}, spec: {size: 2Gi, external: true}}
  - {release: v1.7, old: {size: 0}, breaks: [persistence-starts]}
  - {release: v1.7, old: {}, spec: {size: 0, authEnabled: false, version: v7}, breaks: [password-discarded, persistence-ends, version-downgrade]}
  - {release: v1.7, old: {authEnabled: false}, breaks: [auth-turned-on]}
  - {release: v1.7, name: a2345678901234567890123456789012345678901}
  - {release: v1.7, name: a23456789012345678901234567890123456789012, breaks: [name-too-long], says: at most 41}
