VPN:
  - {spec: {users: {a: {password: "*a'"}}}}
  - {spec: {users: {a: {password: 'canary"'}}}, breaks: [password-unescaped]}
  - {spec: {users: {a@example.org: {}}}, breaks: [secret-key-format]}
