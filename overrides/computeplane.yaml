# yaml-language-server: $schema=overrides.schema.json
kind: ComputePlane
description: A Kubernetes cluster that the platform runs for one tenant, apart from the management cluster. Its name is `computeplane`.
module:
  reason: A tenant with computeplane set makes it.
holdsWorker:
  reason: Its chart waits for an inner release.
fields:
  nodeGroups: Groups of worker nodes, by name. If any is given, one must have the role `ingress-nginx` and room for a node.
  nodeGroups.*:
    warnOnRemove:
      title: Removing a node group of {object} can lose data
      text: >-
        The group's nodes are deleted, with all that is stored on their disks.
rules:
  - id: fixed-name
    require: name == 'computeplane'
    subject: name
    message: The chart installs under one name only. Set name = "computeplane".
    guards: [02a5c04890]
  - id: ingress-group-required
    each: nodeGroups
    require: >-
      size(self) == 0 || self.exists(n, group, 'ingress-nginx' in group.?roles.orValue([])
      && group.?maxReplicas.orValue(0) > 0)
    message: >-
      The ingress controller needs nodes. Give one of node_groups roles = ["ingress-nginx"] and max_replicas of 1 or
      more.
    guards: [6c828e7a88]
  - {use: node-sizing, each: nodeGroups.*}
  - {use: node-cores, each: nodeGroups.*}
