# yaml-language-server: $schema=overrides.schema.json
kind: Qdrant
description: A Qdrant vector database, protected by an API key.
holdsWorker:
  reason: Its chart waits for an inner release.
fields:
  replicas: Number of nodes. Lowering it can lose the shards of the last nodes.
  size: Capacity of each node's data volume. It cannot change later.
  tls: Encryption of client connections and of the traffic between nodes.
outputs:
  credentials:
    description: The key that clients send with each request.
    type: object({api_key = string})
    sensitive: true
    value: |
      {'api_key': cluster.secret(release + '-apikey')['api-key']}
  endpoints:
    description: Address inside the cluster. `port` serves the REST API.
    type: object({host = string, port = number, grpc_port = number})
    value: |
      {'host': cluster.host(cluster.service(release).metadata.name), 'port': 6333, 'grpc_port': 6334}
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release).status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
  ca_certificate:
    description: PEM certificate of the CA that signs the server's certificate. Null without TLS, and before Cozystack v1.7.
    type: string
    when: spec.?tls.?enabled.orValue(isSet(spec.?external)) == true && cluster.atLeast('v1.7.0')
    value: cluster.secret(release + '.tenant-ca')['ca.crt']
    changesWith: [tls.enabled, external]
rules:
  - id: fewer-replicas
    title: "{object} can lose data"
    on: update
    each: replicas
    require: self >= oldSelf
    message: Lowering replicas removes the last nodes without draining them. Move the shards that only they hold first.
    notInPlace: Lowering `replicas` does not move the shards of the nodes that are removed.
  - {use: fixed-volume, each: size}
  - use: name-likely-too-long
    since: v1.6.2
    when: "!cluster.atLeast('v1.7.2')"
    let:
      - {name: longest, value: "63 - size('-qdrant-cleanup')"}
      - name: why
        value: >-
          'The Job that cleans up after a destroy is named after it, and Kubernetes refuses a Job whose name passes 63 characters.'
  - {use: needed, each: [resourcesPreset, tls]}
  - {use: unquoted, each: storageClass}
  - {use: quota}
