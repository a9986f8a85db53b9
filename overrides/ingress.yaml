# yaml-language-server: $schema=overrides.schema.json
kind: Ingress
description: A tenant's own NGINX ingress controller. Its name is `ingress`, and the tenant's `ingress` setting puts it to use.
module:
  reason: A tenant with ingress set makes it.
writeAccess: A tenant's admin group may not write an Ingress. Use its super-admin group or its service account.
holdsWorker:
  reason: Its chart waits for an inner release.
workloads:
  when: spec.replicas > 0
  reason: The WorkloadMonitor needs one ready pod.
fields:
  whitelist: Client networks, in CIDR notation, that are let in. Empty lets everyone in.
  cloudflareProxy: Whether to take the client's address from the header that Cloudflare's proxy adds. Excludes `proxy_protocol`.
  proxyProtocol: Whether every connection must start with a PROXY protocol header, which gives the client's address.
outputs:
  endpoints:
    description: Address of the controller inside the cluster.
    type: object({host = string, http_port = number, https_port = number})
    value: |
      {
        'host': cluster.host(cluster.service(ns.substring(size('tenant-')) + '-ingress-controller').metadata.name),
        'http_port': 80,
        'https_port': 443
      }
  external_address:
    description: Address at which the controller is reached from outside. Null until one has been assigned.
    type: string
    optional: true
    value: |
      cel.bind(service, cluster.service(ns.substring(size('tenant-')) + '-ingress-controller'),
        service.?spec.?externalIPs[?0].hasValue() ? service.spec.externalIPs[0] :
          cel.bind(ingress, service.status.loadBalancer.ingress[0], has(ingress.ip) ? ingress.ip : ingress.hostname))
rules:
  - id: fixed-name
    require: name == 'ingress'
    subject: name
    message: The chart installs under one name only. Set name = "ingress".
    guards: [02a5c04890]
  - id: cloudflare-vs-proxy-protocol
    require: "!(spec.cloudflareProxy && spec.proxyProtocol)"
    at: proxyProtocol
    message: Cloudflare does not speak the PROXY protocol. Turn off cloudflare_proxy or proxy_protocol.
    guards: [821baadfc0]
  - {use: needed, each: resourcesPreset}
  - {use: networks, each: whitelist.*}
  # The platform publishes the root tenant's controller unless its admin chose another.
  - id: proxy-protocol-on-root
    title: "{object} is likely to fail to install"
    each: proxyProtocol
    require: "!self || ns != 'tenant-root'"
    message: >-
      The chart refuses proxy_protocol on the controller that publishes the platform, which is the one in tenant-root by
      default. Remove it, and turn the PROXY protocol on in the publishing values of the platform's package.
    warn: true
