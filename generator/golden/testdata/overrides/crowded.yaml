kind: Crowd
typeName: crowded
description: "Every type and every override. \"`*/\n}\nfunc init() { panic(0) } // {{.}}"
module: {reason: A tenant makes one.}
writeAccess: Only an admin writes it.
fields:
  replicas: Number of instances.
  gateway: {threeState: true, reason: Unset lets the chart choose.}
  zone: {replace: true, reason: Volumes stay in their zone.}
  provider: {rename: dns_provider, reason: Terraform reserves the name.}
  internal: {omit: true, reason: The platform writes it.}
  affinity: {json: true, reason: The chart passes on more than it declares.}
  source.upload: {marker: true, reason: Only its presence counts.}
  users.*: {warnOnRemove: The user's data goes too.}
  users.*.password: {description: The user's password., sensitive: true, reason: A credential.}
  users.*.roles: {fill: {}, reason: The template needs the key.}
  tokens: {sensitive: true, reason: Credentials.}
  values: {sensitive: true, reason: May hold credentials.}
  hostile."dotted.key": "\"`*/\n}\nfunc init() { panic(0) } // {{.}} ${x} %s \\"
  legacy: {replacedBy: Use backup.}
let:
  - {name: count, value: "spec.?replicas.orValue(2)"}
rules:
  - id: odd-replicas
    require: "count % 2 == 1 || count == 2"
    at: replicas
    message: An even number of replicas has no majority.
    detail: "'It is ' + string(count) + '.'"
    warn: true
    since: v2.0.0
  - id: no-downgrade
    on: update
    require: "spec.version >= old.version"
    at: version
    message: A lower version cannot read the data.
  - id: data-goes
    on: destroy
    require: "size(spec.users) == 0"
    message: The users' data is deleted.
  - {use: sizing, each: users.*}
outputs:
  credentials:
    description: Passwords by user.
    type: map(string)
    sensitive: true
    when: "size(spec.users) > 0"
    value: "cluster.secret(release + '-credentials')"
    changesWith: [users]
    echoes: users.*.password
  endpoints:
    description: Where to connect.
    type: list(object({host = string, port = number, tls = bool}))
    value: "[{'host': cluster.host(release), 'port': 443, 'tls': true}]"
    optional: true
    changesWith: ["."]
