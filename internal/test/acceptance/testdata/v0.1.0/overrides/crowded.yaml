kind: Crowd
typeName: crowded
description: An invented kind, for the words that no real one needs.
replacedBy: Use a tenant.
fields:
  provider: {rename: dns_provider, reason: Terraform reserves the name.}
  internal: {omit: true, reason: The platform writes it.}
  affinity: {json: true, reason: The chart passes on more than it declares.}
  tokens: {sensitive: false, reason: They only name tokens.}
  storageClass: {replace: false, reason: The chart moves its volumes.}
  subnets@list: {rename: networks, reason: A shorter name.}
  hostile."dotted.key": A key with a dot.
  users.*: {warnOnRemove: The user's data goes too.}
  users.*.password: {description: The user's password., sensitive: true, reason: A credential.}
  users.*.roles: {fill: {}, reason: The template needs the key.}
rules:
  - {use: sizing, each: users.*, since: v1.6.2}
outputs:
  credentials:
    description: Passwords by user.
    type: map(string)
    sensitive: true
    when: size(spec.users) > 0
    value: cluster.secret(release + '-credentials')
    changesWith: [users]
    echoes: users.*.password
  endpoints:
    description: Where to connect.
    type: list(object({host = string, port = number, tls = bool}))
    value: "[{'host': cluster.host(release), 'port': 443, 'tls': true}]"
    optional: true
    changesWith: ["."]
