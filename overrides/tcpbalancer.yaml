# yaml-language-server: $schema=overrides.schema.json
kind: TCPBalancer
description: An HAProxy that spreads TCP connections on ports 80 and 443 over your backends.
workloads:
  when: spec.replicas > 0
  reason: The WorkloadMonitor needs one ready pod.
fields:
  httpAndHttps: Where connections to ports 80 and 443 go.
  httpAndHttps.endpoints: Addresses or host names of the backends, without a port. HAProxy looks a name up only when it starts, and does not start if that fails.
  httpAndHttps.mode: How connections are passed on. `tcp-with-proxy` starts each with a PROXY protocol header, and `tcp` adds nothing.
  httpAndHttps.targetPorts: Ports that the backends listen on.
  httpAndHttps.targetPorts.http: Backend port for connections to port 80.
  httpAndHttps.targetPorts.https: Backend port for connections to port 443.
  whitelistHTTP: Whether only the networks in `whitelist` may connect to ports 80 and 443.
  whitelist: Client networks, in CIDR notation, that are let in when `whitelist_http` is on.
outputs:
  endpoints:
    description: Address inside the cluster. A port is null where `target_ports` turns it off with 0.
    type: object({host = string, http_port = number, https_port = number})
    value: |
      {
        'host': cluster.host(cluster.service(release + '-haproxy').metadata.name),
        'http_port': isSet(spec.httpAndHttps.targetPorts.http) ? dyn(80) : null,
        'https_port': isSet(spec.httpAndHttps.targetPorts.https) ? dyn(443) : null
      }
    changesWith: [httpAndHttps.targetPorts]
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
  - id: whitelist-required
    require: "!isSet(spec.?whitelistHTTP) || isSet(spec.?whitelist)"
    at: whitelist
    message: With whitelist_http on and an empty whitelist, HAProxy does not start. Add a network, or turn whitelist_http off.
    refusedBy: HAProxy
  - id: whitelist-ignored
    title: "{object} lets everyone in"
    require: isSet(spec.?whitelistHTTP) || !isSet(spec.?whitelist)
    at: whitelistHTTP
    message: whitelist has no effect on ports 80 and 443 while whitelist_http is off. Set whitelist_http = true.
    warn: true
  - {use: networks, each: whitelist.*, when: "isSet(spec.?whitelistHTTP)"}
  # An IPv6 address has at least two colons.
  - id: endpoint-has-port
    each: httpAndHttps.endpoints.*
    require: "!self.matches(r'^[^:]*:[^:]*$|/|^$')"
    message: >-
      The chart appends the port to each of http_and_https.endpoints, and HAProxy does not start with this one. Give only
      the address or host name, and put the port in http_and_https.target_ports.
    refusedBy: HAProxy
  - id: target-port-range
    each: [httpAndHttps.targetPorts.http, httpAndHttps.targetPorts.https]
    require: self >= 0 && self <= 65535
    message: Each of http_and_https.target_ports must be from 1 to 65535, or 0 to turn that port off.
    refusedBy: HAProxy
  - {use: quota}
