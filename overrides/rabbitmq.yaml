# yaml-language-server: $schema=overrides.schema.json
kind: RabbitMQ
description: A RabbitMQ cluster with its virtual hosts and users.
fields:
  version: Release series of RabbitMQ.
  replicas: Number of nodes. The operator refuses to lower it.
  users.*:
    warnOnRemove: The user is deleted, and its generated password is lost.
  vhosts: Virtual hosts, by name.
  vhosts.*:
    warnOnRemove: The virtual host is deleted, with its queues and their messages.
  vhosts.*.roles:
    description: Who may use the virtual host.
    fill: {}
    reason: The chart's schema requires the key and has no default for it.
outputs:
  credentials:
    description: Passwords by user name. Null without users.
    type: map(string)
    sensitive: true
    when: isSet(spec.users)
    each: users
    value: cluster.secret(release + '-' + kebabCase(key) + '-credentials').password
    changesWith: [users]
    echoes: users.*.password
  admin_credentials:
    description: The administrator account that the operator makes.
    type: object({username = string, password = string})
    sensitive: true
    value: |
      cel.bind(admin, cluster.secret(release + '-default-user'), {'username': admin.username, 'password': admin.password})
  endpoints:
    description: Address inside the cluster. `port` speaks AMQP.
    type: object({host = string, port = number, management_port = number})
    value: |
      {'host': cluster.host(cluster.service(release).metadata.name), 'port': 5672, 'management_port': 15672}
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release).status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
rules:
  - {use: unquoted-password, each: users.*.password}
  - id: fewer-replicas
    on: update
    each: replicas
    require: self >= oldSelf
    message: The RabbitMQ operator does not scale a cluster down. Keep replicas, or create a new application.
  - {use: version, each: version}
  - {use: volume-size, each: size}
  - id: too-little-memory
    on: create
    require: "!starved[0]"
    at: resourcesPreset
    message: &starved >-
      RabbitMQ 4 runs out of memory in 128Mi, which is what the default resources_preset gives. Choose a larger one,
      such as "c1.small", or set resources.memory.
    let:
      - {name: specs, value: "[spec]"}
      - &starving
        name: starved
        value: >-
          specs.map(s, !isOlder(s.version, 'v4') && (isSet(s.?resources.?memory)
          ? quantity(s.resources.memory) <= quantity('128Mi') : s.resourcesPreset in ['nano', 't1.nano']))
    warn: true
  - id: memory-becomes-too-little
    on: update
    let: [{name: specs, value: "[spec, old]"}, *starving]
    require: "!starved[0] || starved[1]"
    at: resourcesPreset
    message: *starved
  - {use: unquoted-key, each: [users.*, vhosts.*]}
  - use: object-names
    each: users
    let:
      - {name: objectNames, value: "self.map(user, release + '-' + kebabCase(user))"}
      - {name: longest, value: "253 - size('-credentials')"}
  - use: object-names
    each: vhosts
    let:
      - {name: objectNames, value: "self.map(vhost, release + '-' + kebabCase(vhost))"}
      - {name: longest, value: "253"}
  - use: object-names
    each: vhosts
    let:
      - name: objectNames
        value: >-
          self.transformList(vhost, settings, (settings.?roles.?admin.orValue([]) + settings.?roles.?readonly.orValue([]))
          .map(user, release + '-' + kebabCase(vhost) + '-' + kebabCase(user))).flatten()
      - {name: longest, value: "253"}
  - use: name-likely-too-long
    let:
      - {name: longest, value: "52 - size('-server')"}
      - name: why
        value: >-
          'A StatefulSet is named after it, and gets no pods if that name passes 52 characters.'
  - {use: needed, each: [resourcesPreset, version]}
  - {use: unquoted, each: storageClass}
