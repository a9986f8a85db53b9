kind: MariaDB
fields:
  resourcesPreset: {description: Its size., allowed: See the table.}
rules:
  - use: least
    quantities: ^(size|memory)$
    when: self != '0'
    let:
      - {name: least, value: "'1Mi'"}
outputs:
  credentials:
    description: Each user's password.
    type: map(string)
    sensitive: true
    each: users
    value: cluster.secret(release + '-credentials')[key]
    cure: Apply again.
