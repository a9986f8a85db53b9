# yaml-language-server: $schema=overrides.schema.json
kind: RabbitMQ
description: A RabbitMQ cluster with its virtual hosts and users.
fields:
  version: Release series of RabbitMQ.
  replicas: Number of nodes. The operator refuses to lower it.
  users: Accounts for messaging, by user name. They cannot sign in to the management interface; `admin_credentials` can.
  users.*:
    warnOnRemove:
      title: A user of {object} will be deleted
      text: The user can no longer sign in, and its generated password is lost.
  users.*.password:
    description: The user's password, which cannot change once the user exists. Unset or empty keeps the current one, or generates one for a new user.
  tls.enabled:
    description: Whether the broker also listens with TLS, on port 5671 for AMQP and 15671 for management. Unset is off.
    threeState: false
    reason: Unset means off, whatever external is.
  tls.disableNonTLSListeners: Whether the ports without TLS are closed, inside the cluster too. It needs `tls.enabled`, and rules out `users` and `vhosts`.
  vhosts: Virtual hosts, by name.
  vhosts.*:
    warnOnRemove:
      title: A virtual host of {object} will be deleted with its messages
      text: The operator deletes the virtual host, with its queues and their messages.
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
    description: Address inside the cluster. `port` and `tls_port` speak AMQP. A port that is closed is null.
    type: object({host = string, port = number, management_port = number, tls_port = number, management_tls_port = number})
    value: |
      cel.bind(tls, isSet(spec.?tls.?enabled), cel.bind(plain, !(tls && isSet(spec.tls.?disableNonTLSListeners)), {
        'host': cluster.host(cluster.service(release).metadata.name),
        'port': plain ? 5672 : dyn(null),
        'management_port': plain ? 15672 : dyn(null),
        'tls_port': tls ? 5671 : dyn(null),
        'management_tls_port': tls ? 15671 : dyn(null)
      }))
    changesWith: [tls]
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release).status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
  ca_certificate:
    description: PEM certificate of the CA that signs the server's certificate. Null unless `tls.enabled` is set.
    type: string
    when: isSet(spec.?tls.?enabled) && cluster.atLeast('v1.7.0')
    value: cluster.secret(release + '.tenant-ca')['ca.crt']
    changesWith: [tls.enabled]
rules:
  - {use: unquoted-password, each: users.*.password}
  - id: fewer-replicas
    title: "{object} would keep all of its nodes"
    on: update
    refuse: true
    each: replicas
    require: self >= oldSelf
    message: The operator does not scale a cluster down. Keep replicas, or create a new application.
    notInPlace: "`replicas` can only go up."
  - id: password-changes
    title: Only the old password would work
    on: update
    refuse: true
    each: users.*
    require: "!isSet(self.?password) || self.password == oldSelf.?password.orValue('')"
    message: >-
      The operator reads a password only when it creates the user, so credentials would show one that RabbitMQ does not
      have. Add a user under a new name, or remove this user and its roles in one apply and add them back in the next.
    notInPlace: A user's `password` cannot change. Remove the user and its roles, apply, and add them again.
  - id: role-member-unknown
    title: A permission will not be granted
    each: vhosts.*.roles
    let:
      - name: strangers
        value: "(self.?admin.orValue([]) + self.?readonly.orValue([])).filter(user, !(user in spec.users))"
    require: size(strangers) == 0
    message: >-
      The operator cannot grant a permission to a user that does not exist, and the apply may wait for it until it times
      out. Add the name to users, or take it out of roles.
    detail: "'Not in users: ' + strangers.distinct().join(', ') + '.'"
    warn: true
  - id: tls-only-conflicts
    title: The chart refuses these TLS settings
    each: tls.disableNonTLSListeners
    require: "!self || isSet(spec.tls.?enabled) && !isSet(spec.?users) && !isSet(spec.?vhosts)"
    message: >-
      tls.disable_non_tls_listeners needs tls.enabled, and closes the port through which users and vhosts are set up.
      Turn it off, or set tls.enabled and remove users and vhosts.
  - {use: version, each: version}
  - {use: volume-never-shrinks, each: size}
  - id: too-little-memory
    title: "{object} will run out of memory"
    on: create
    require: "!starved[0]"
    at: resourcesPreset
    message: &starved >-
      RabbitMQ 4 runs out of memory in 128Mi, which is the default before Cozystack v1.6.4. Choose a larger
      resources_preset, such as "c1.small", or set resources.memory.
    let:
      - {name: specs, value: "[spec]"}
      - &starving
        name: starved
        value: >-
          specs.map(s, !isOlder(s.version, 'v4') && (isSet(s.?resources.?memory)
          ? quantity(s.resources.memory) <= quantity('128Mi') : s.resourcesPreset in ['nano', 't1.nano']))
    warn: true
  - id: memory-becomes-too-little
    title: "{object} will run out of memory"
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
  - {use: quota}
