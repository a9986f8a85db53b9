# yaml-language-server: $schema=../overrides.schema.json
kind: SchedulingClass.cozystack.io
typeName: scheduling_class
description: Says on which nodes the pods of a tenant run. A tenant names one in its `scheduling_class`.
writeAccess: Only a cluster admin may write this kind.
object:
  jsonSpec: true
fields:
  nodeSelector: Labels that a node must have.
  nodeAffinity: {description: "Nodes to require or prefer, as a pod's `affinity.nodeAffinity`.", json: true, reason: &deep A deep tree that people copy from manifests.}
  podAffinity: {description: "Pods to run beside, as a pod's `affinity.podAffinity`.", json: true, reason: *deep}
  podAntiAffinity: {description: "Pods to keep away from, as a pod's `affinity.podAntiAffinity`.", json: true, reason: *deep}
  topologySpreadConstraints: How evenly pods are spread over zones or nodes.
  topologySpreadConstraints.*.topologyKey: The node label whose values are the domains to spread over.
  topologySpreadConstraints.*.maxSkew: By how many pods two domains may differ.
  topologySpreadConstraints.*.whenUnsatisfiable: "`DoNotSchedule` or `ScheduleAnyway`."
  topologySpreadConstraints.*.labelSelector: The pods that are counted.
  topologySpreadConstraints.*.matchLabelKeys: Labels in which a pod must agree with the new one to be counted.
  topologySpreadConstraints.*.minDomains: The fewest domains to spread over.
  topologySpreadConstraints.*.nodeAffinityPolicy: Whether a pod's node affinity narrows the domains, as `Honor` or `Ignore`.
  topologySpreadConstraints.*.nodeTaintsPolicy: Whether taints narrow the domains, as `Honor` or `Ignore`.
