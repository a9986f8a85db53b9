# yaml-language-server: $schema=overrides.schema.json
kind: ComputePlane
description: A Kubernetes cluster that the platform runs for one tenant, apart from the management cluster. Its name is `computeplane`.
module:
  reason: A tenant with computeplane set makes it.
fields:
  nodeGroups: Groups of worker nodes, by name. If any is given, one must have the role `ingress-nginx` and room for a node.
  nodeGroups.*:
    warnOnRemove: The group's nodes are deleted, with all that is stored on their disks.
