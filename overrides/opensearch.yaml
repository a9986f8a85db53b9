# yaml-language-server: $schema=overrides.schema.json
kind: OpenSearch
description: An OpenSearch cluster for search and analytics, with optional Dashboards.
fields:
  version: Major release of OpenSearch. It goes up one release at a time, and never down.
  replicas: Number of nodes.
  storageClass: Storage class of the data volumes. Empty means `replicated` for one node and `local` for more.
  topologySpreadPolicy: How strictly nodes are spread over hosts and zones. `soft` prefers an even spread, and `hard` leaves a node pending without one.
  images:
    replacedBy: Remove it. From v1.7 the chart ignores it, and `version` alone selects the image.
  images.opensearch: Image of the nodes, instead of the one that `version` selects.
  tls: The certificate of the HTTP API. It is served over TLS either way.
  tls.issuer: Who signs the certificate. Only with `cert-manager` can a tenant read the CA, in `ca_certificate`.
  nodeRoles: What every node does. A working cluster needs `master` and `data`.
  nodeRoles.master: Whether nodes may be elected to manage the cluster.
  nodeRoles.data: Whether nodes hold indices.
  nodeRoles.ingest: Whether nodes run ingest pipelines.
  nodeRoles.ml: Whether nodes run machine learning tasks.
  dashboards: OpenSearch Dashboards, the web interface.
  dashboards.enabled: Whether Dashboards runs. In v1.6.2 the load balancer that `external` adds for it reaches no pod.
  users: Names for which the chart writes a Secret with a password and roles. It creates no account in OpenSearch; create those with the administrator's `credentials`.
  users.*.roles: Roles to list in that Secret. None means `readall`.
outputs:
  credentials:
    description: The administrator's account, and a URL with it.
    type: object({username = string, password = string, uri = string})
    sensitive: true
    value: |
      cel.bind(admin, cluster.secret(release + '-credentials'),
        {'username': admin.username, 'password': admin.password, 'uri': admin.uri})
  endpoints:
    description: Addresses inside the cluster. Those of Dashboards are null unless it is enabled.
    type: object({host = string, port = number, dashboards_host = string, dashboards_port = number})
    value: |
      {
        'host': cluster.host(cluster.service(release).metadata.name),
        'port': 9200,
        'dashboards_host': isSet(spec.dashboards.enabled) ? cluster.host(release + '-dashboards') : dyn(null),
        'dashboards_port': isSet(spec.dashboards.enabled) ? 5601 : dyn(null)
      }
    changesWith: [dashboards.enabled]
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release + '-external').status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
  ca_certificate:
    description: PEM certificate of the CA that signs the server's certificate. Null unless `tls.issuer` is `cert-manager`.
    type: string
    when: spec.?tls.?issuer.orValue('') == 'cert-manager' && cluster.atLeast('v1.7.0')
    value: cluster.secret(release + '.tenant-ca')['ca.crt']
    changesWith: [tls.issuer]
rules:
  - id: one-node-role
    title: The chart refuses nodes with no role
    each: nodeRoles
    require: self.master || self.data || self.ingest || self.ml
    message: Turn on at least one of node_roles.master, node_roles.data, node_roles.ingest and node_roles.ml.
    guards: [57eca97cba]
  - id: storage-class-flips
    title: The storage class of {object} will no longer match its volumes
    on: update
    each: replicas
    require: isSet(spec.?storageClass) || (self > 1) == (oldSelf > 1)
    message: >-
      Without storage_class, the chart picks one class for a single replica and another for several. This change to
      replicas switches it, and existing volumes do not move. Keep replicas, or create a new application.
    notInPlace: Without `storage_class`, going from one of `replicas` to several, or back, changes a class that existing volumes keep.
  - id: roles-incomplete
    title: "{object} will not be able to store data"
    each: nodeRoles
    require: self.master && self.data || !(self.master || self.data || self.ingest || self.ml)
    message: >-
      All nodes have the same roles, so without node_roles.master there is no cluster manager, and without
      node_roles.data no node holds an index. Set both to true.
    warn: true
  - id: users-not-created
    title: These users cannot sign in
    each: users
    require: size(self) == 0
    message: >-
      The chart writes a Secret for each of users, but nothing creates the accounts in OpenSearch. Remove users, and
      create the accounts through the security API with the administrator in credentials.
    warn: true
    notInPlace: "`users` creates, changes and removes no account in OpenSearch."
  - id: major-skipped
    title: "{object} would stay on its version"
    on: update
    refuse: true
    each: version
    require: int(self.substring(1)) <= int(oldSelf.substring(1)) + 1
    message: The operator refuses to skip a major release. Raise version by one, and wait for that upgrade to finish.
    notInPlace: "`version` goes up one major release at a time."
  - use: name-too-long
    when: spec.dashboards.enabled && !spec.external && cluster.atLeast('v1.7.0')
    let:
      - {name: longest, value: "63 - size('-dashboards')"}
      - {name: why, value: "'The Service of Dashboards is named after it, and may have 63 characters.'"}
  - {use: version, each: version}
  - {use: volume-size, each: size}
  - id: fewer-replicas
    title: "{object} can lose data"
    on: update
    each: replicas
    require: self >= oldSelf
    message: Lowering replicas removes the last nodes without draining them. Move the shards that only they hold first.
  - use: object-names
    each: users
    let:
      - {name: objectNames, value: "self.map(user, release + '-user-' + user)"}
      - {name: longest, value: "253"}
  - use: name-too-long
    when: spec.external && spec.dashboards.enabled
    let:
      - {name: longest, value: "63 - size('-dashboards-external')"}
      - {name: why, value: "'The external Service of Dashboards is named after it, and may have 63 characters.'"}
  - use: name-likely-too-long
    let:
      - {name: longest, value: "52 - size('-nodes')"}
      - name: why
        value: >-
          'A StatefulSet is named after it, and gets no pods if that name passes 52 characters.'
  - {use: needed, each: [dashboards, nodeRoles, resourcesPreset]}
  - {use: needed, each: images, when: "!cluster.atLeast('v1.7.0')"}
  - {use: unquoted, each: images.opensearch, when: "!cluster.atLeast('v1.7.0')"}
  - {use: unquoted, each: storageClass}
  - {use: quota}
