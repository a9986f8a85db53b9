# yaml-language-server: $schema=overrides.schema.json
kind: HTTPCache
description: >-
  A caching HTTP proxy. HAProxy spreads requests over Nginx caches, which fetch from your origin servers. Anyone who can
  reach it may purge it. Cozystack v1.7 serves this kind only on a platform that had one when it was upgraded.
supplies:
  replicas:
    value: 2
    reason: The chart's WorkloadMonitor reads it, and Kubernetes refuses the null that it gets otherwise.
workloads:
  when: "false"
  reason: One of the chart's three WorkloadMonitors selects a label that no pod has.
fields:
  endpoints: Origin servers, each as `host:port`. At least one is needed.
  size: Capacity of each Nginx instance's cache volume. Nginx starts to evict only at 100 GiB, so a smaller volume can fill up.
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
  - {use: volume-never-shrinks, each: size}
  - id: fewer-caches
    title: "{object} drops part of its cache"
    on: update
    each: nginx.replicas
    require: self >= oldSelf
    message: Lowering nginx.replicas deletes the volumes of the removed caches, so the origin servers get their requests again.
  - use: name-too-long
    when: spec.nginx.replicas > 0
    let:
      - {name: longest, value: "63 - size('-nginx-cache-' + string(spec.nginx.replicas - 1))"}
      - {name: why, value: "'Each cache has a Service that is named after it, and may have 63 characters.'"}
  - {use: needed, each: [external, haproxy, nginx]}
  - {use: unquoted, each: storageClass, when: "spec.nginx.replicas > 0"}
  - id: origin-required
    require: isSet(spec.?endpoints) || spec.nginx.replicas == 0
    at: endpoints
    message: Nginx does not start without an origin server. Add one to endpoints, such as "192.0.2.21:80".
    refusedBy: Nginx
  - id: origin-format
    each: endpoints.*
    require: self != '' && !self.contains('/')
    message: Nginx does not start with a URL in endpoints. Give only the host and port, such as "192.0.2.21:80".
    refusedBy: Nginx
  - {use: quota, each: [haproxy, nginx]}
