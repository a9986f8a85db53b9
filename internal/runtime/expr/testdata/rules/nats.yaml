NATS:
  - {spec: {users: {a: {password: "*a: #'"}}}}
  - {spec: {users: {a: {password: 'canary"b'}}}, breaks: [password-unescaped]}
  - {old: {}, spec: {jetstream: {size: 10240Mi}}}
  - {old: {}, spec: {jetstream: {enabled: false}}, breaks: [jetstream-volumes-change]}
  - {old: {replicas: 3}, breaks: [fewer-replicas]}
  - {old: {replicas: 3, jetstream: {enabled: false}}, spec: {jetstream: {enabled: false}}}
  - {spec: {users: {a b: {}}}, breaks: [secret-key-format]}
  - {name: a2345678901234567890123456789012345678901234567}
  - {name: a23456789012345678901234567890123456789012345678, breaks: [name-likely-too-long], says: at most 47}
