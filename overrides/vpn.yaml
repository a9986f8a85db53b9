# yaml-language-server: $schema=overrides.schema.json
kind: VPN
description: An Outline (Shadowsocks) server, with a connection URL for each user.
workloads:
  when: spec.replicas > 0
  reason: The WorkloadMonitor needs one ready pod.
fields:
  host: Host name to put in the connection URLs. Empty means `vpn-<name>` under the tenant's domain.
  external: Whether the load balancer keeps the clients' addresses. There is a load balancer either way, unless `external_ips` is set.
  externalIPs: Addresses of the cluster's nodes to listen on, instead of a load balancer.
  users.*:
    warnOnRemove:
      title: A user loses access to {object}
      text: >-
        The user's connection URL stops working. Adding the user again gives a new password, unless you set one.
outputs:
  credentials:
    description: Connection URLs (`ss://`) by user name. Each holds the user's password. Null without users.
    type: map(string)
    sensitive: true
    when: isSet(spec.users)
    each: users
    value: cluster.secret(release + '-urls')[key]
    changesWith: [users, host]
    echoes: users.*.password
  endpoints:
    description: Address inside the cluster, for TCP and UDP.
    type: object({host = string, port = number})
    value: |
      {'host': cluster.host(cluster.service(release + '-vpn').metadata.name), 'port': 40000}
  external_address:
    description: Address that `host` should resolve to, which is the first of `external_ips` or else the load balancer's.
    type: string
    value: |
      isSet(spec.externalIPs) ? spec.externalIPs[0] :
        cel.bind(ingress, cluster.service(release + '-vpn').status.loadBalancer.ingress[0],
          has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [externalIPs]
rules:
  - id: password-unescaped
    each: users.*.password
    require: >-
      !self.matches(r'["\\\x00-\x1f]')
    message: >-
      The chart pastes this password into JSON without escaping it, so the server would not start or would expect another
      password. Use one with no double quote, backslash or line break.
    refusedBy: the Outline server
  - id: external-ip-format
    each: externalIPs.*
    require: isIP(self)
    message: Each of external_ips must be an address with no prefix length, such as "192.0.2.1".
    refusedBy: Kubernetes
  - {use: secret-key, each: users.*}
  - {use: needed, each: [external, resourcesPreset]}
  - {use: quota}
