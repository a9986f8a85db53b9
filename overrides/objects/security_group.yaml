# yaml-language-server: $schema=../overrides.schema.json
kind: SecurityGroup.sdn.cozystack.io
typeName: security_group
description: >-
  Network rules for a set of applications. **Today a security group only adds allowances, and restricts nothing:**
  the platform's baseline already allows all traffic inside a tenant and all outbound traffic.
object:
  adopted: true
  noDryRun: true
  emptyIsUnset: true
  anyCase: ["*.*.toPorts.*.ports.*.protocol"]
  filled:
    attachments.*.apiGroup: apps.cozystack.io
    ingress.*.fromApp.*.apiGroup: apps.cozystack.io
    egress.*.toApp.*.apiGroup: apps.cozystack.io
fields:
  attachments: >-
    The applications that the rules apply to, in the same namespace. From Cozystack v1.6.6 and v1.7.1, a Kubernetes
    cluster includes its workers.
  ingress: What may connect to the attached applications.
  ingress.*.fromApp: Applications that may connect, in the same namespace.
  ingress.*.fromSG: Names of security groups whose applications may connect.
  ingress.*.fromCIDR: Address ranges that may connect, such as `192.0.2.0/24`.
  ingress.*.toPorts: The ports that they may connect to. Unset means all.
  ingress.*.toPorts.*.ports: Ports, one item each.
  ingress.*.toPorts.*.ports.*.port: &port A number or a port's name. There are no ranges.
  ingress.*.toPorts.*.ports.*.protocol: &protocol "`TCP`, `UDP`, `SCTP` or `ANY`, in any letter case. Unset means any."
  egress: What the attached applications may connect to.
  egress.*.toApp: Applications that they may connect to, in the same namespace.
  egress.*.toSG: Names of security groups whose applications they may connect to.
  egress.*.toCIDR: Address ranges that they may connect to, such as `192.0.2.0/24`.
  egress.*.toFQDNs: Host names that they may connect to.
  egress.*.toFQDNs.*.matchName: One host name.
  egress.*.toFQDNs.*.matchPattern: Host names, with `*` for any part, such as `*.example.org`.
  egress.*.toPorts: The ports that they may connect to. Unset means all.
  egress.*.toPorts.*.ports: Ports, one item each.
  egress.*.toPorts.*.ports.*.port: *port
  egress.*.toPorts.*.ports.*.protocol: *protocol
# With no dry run, these rules are all that a plan can check.
rules:
  - id: name-length
    require: size(name) <= 63
    subject: name
    title: The name of {object} is too long
    message: name becomes the key of a label. Use at most 63 characters.
  - {use: peer-application, each: attachments.*}
  - {use: peer-application, each: ingress.*.fromApp.*}
  - {use: peer-application, each: egress.*.toApp.*}
  - {use: peer-group, each: ingress.*.fromSG.*}
  - {use: peer-group, each: egress.*.toSG.*}
  - {use: address-range, each: ingress.*.fromCIDR.*}
  - {use: address-range, each: egress.*.toCIDR.*}
  - {use: port, each: ingress.*.toPorts.*.ports.*}
  - {use: port, each: egress.*.toPorts.*.ports.*}
  - id: fqdn-empty
    each: egress.*.toFQDNs.*
    require: isSet(self.?matchName) || isSet(self.?matchPattern)
    title: "{object} has an empty host name rule"
    message: Set match_name or match_pattern.
