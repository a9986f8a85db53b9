# yaml-language-server: $schema=overrides.schema.json
kind: OpenBAO
description: An OpenBao server for secrets. It starts sealed, and you initialize and unseal it yourself.
holdsWorker:
  reason: Its chart waits for an inner release.
fields:
  replicas: Number of servers. One stores its data in files and more use Raft; the data is not carried over between the two.
  ui: Whether the web interface is served.
outputs:
  endpoints:
    description: Address of the API inside the cluster. It speaks plain HTTP.
    type: object({host = string, port = number})
    value: |
      {'host': cluster.host(cluster.service(release).metadata.name), 'port': 8200}
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release).status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
rules:
  - id: storage-mode-changes
    on: update
    each: replicas
    require: "(self > 1) == (oldSelf > 1)"
    message: >-
      One replica keeps its secrets in files and several keep them in Raft. This change to replicas switches between
      the two and migrates nothing, so OpenBAO comes up empty.
  - {use: volume-size, each: size}
  - use: name-likely-too-long
    let:
      - {name: longest, value: "52"}
      - name: why
        value: >-
          'A StatefulSet is named after it, and gets no pods if that name passes 52 characters.'
  - {use: needed, each: resourcesPreset}
  - {use: unquoted, each: storageClass}
