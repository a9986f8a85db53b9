# yaml-language-server: $schema=overrides.schema.json
kind: HTTPCache
description: A caching HTTP proxy. HAProxy spreads requests over Nginx caches, which fetch from your origin servers.
supplies:
  replicas:
    value: 2
    reason: The chart's WorkloadMonitor reads it, and Kubernetes refuses the null that it gets otherwise.
fields:
  endpoints: Origin servers, each as `host:port`.
  size: Capacity of each Nginx instance's cache volume.
  storageClass: Storage class of the cache volumes. Empty means the cluster's default class.
  haproxy: The balancers in front of the caches.
  nginx: The caches.
outputs:
  address:
    description: Address of the cache inside the cluster.
    type: object({host = string, port = number})
    value: |
      {'host': cluster.host(cluster.service(release + '-haproxy').metadata.name), 'port': 80}
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release + '-haproxy').status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
rules:
  - {use: volume-size, each: size}
  - id: fewer-caches
    on: update
    each: nginx.replicas
    require: self >= oldSelf
    message: Lowering nginx.replicas deletes the volumes of the caches that go, so the origin servers get their requests again.
  - use: name-too-long
    when: spec.nginx.replicas > 0
    let:
      - {name: longest, value: "63 - size('-nginx-cache-' + string(spec.nginx.replicas - 1))"}
      - {name: why, value: "'Each cache has a Service that is named after it, and may have 63 characters.'"}
  - {use: needed, each: [external, haproxy, nginx]}
  - {use: unquoted, each: storageClass, when: "spec.nginx.replicas > 0"}
