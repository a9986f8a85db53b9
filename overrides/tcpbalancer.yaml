# yaml-language-server: $schema=overrides.schema.json
kind: TCPBalancer
description: An HAProxy that spreads TCP connections on ports 80 and 443 over your backends.
fields:
  httpAndHttps: Where connections to ports 80 and 443 go.
  httpAndHttps.endpoints: Addresses of the backends, without a port.
  httpAndHttps.mode: How connections are passed on. `tcp-with-proxy` starts each with a PROXY protocol header, and `tcp` adds nothing.
  httpAndHttps.targetPorts: Ports that the backends listen on.
  httpAndHttps.targetPorts.http: Backend port for connections to port 80.
  httpAndHttps.targetPorts.https: Backend port for connections to port 443.
  whitelistHTTP: Whether only the networks in `whitelist` may connect to ports 80 and 443.
  whitelist: Client networks, in CIDR notation, that are let in when `whitelist_http` is on.
outputs:
  endpoints:
    description: Address inside the cluster.
    type: object({host = string, http_port = number, https_port = number})
    value: |
      {'host': cluster.host(cluster.service(release + '-haproxy').metadata.name), 'http_port': 80, 'https_port': 443}
  external_address:
    description: Address of the load balancer. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release + '-haproxy').status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
rules:
  - {use: needed, each: [external, resourcesPreset]}
