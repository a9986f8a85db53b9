# yaml-language-server: $schema=overrides.schema.json
kind: OpenSearch
description: An OpenSearch cluster for search and analytics, with optional Dashboards.
fields:
  version: Major release of OpenSearch.
  replicas: Number of nodes.
  storageClass: Storage class of the data volumes. Empty means `replicated` for one node and `local` for more.
  topologySpreadPolicy: How strictly nodes are spread over hosts and zones. `soft` prefers an even spread, and `hard` leaves a node pending without one.
  images.opensearch: Image of the nodes, instead of the one that `version` selects.
  nodeRoles: What every node does. At least one role must be on.
  nodeRoles.master: Whether nodes may be elected to manage the cluster.
  nodeRoles.data: Whether nodes hold indices.
  nodeRoles.ingest: Whether nodes run ingest pipelines.
  nodeRoles.ml: Whether nodes run machine learning tasks.
  dashboards: OpenSearch Dashboards, the web interface.
  dashboards.enabled: Whether Dashboards runs.
  users: Accounts, by user name. The chart writes a Secret with the password and roles of each.
  users.*:
    warnOnRemove: The Secret with the user's password is deleted, so a generated password is lost.
  users.*.roles: Security roles of the user. None means `readall`.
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
rules:
  - id: one-node-role
    each: nodeRoles
    require: self.master || self.data || self.ingest || self.ml
    message: Turn on at least one of node_roles.master, node_roles.data, node_roles.ingest and node_roles.ml.
    guards: [57eca97cba]
  - id: storage-class-flips
    on: update
    each: replicas
    require: isSet(spec.?storageClass) || (self > 1) == (oldSelf > 1)
    message: >-
      Without storage_class, the chart picks one class for a single replica and another for several. This change to
      replicas switches it, and existing volumes do not move.
  - {use: version, each: version}
  - {use: volume-size, each: size}
  - id: fewer-replicas
    on: update
    each: replicas
    require: self >= oldSelf
    message: Lowering replicas loses the shards that only the departing nodes hold. Move them first.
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
  - {use: needed, each: [dashboards, images, nodeRoles, resourcesPreset]}
  - {use: unquoted, each: [images.opensearch, storageClass]}
