# What a platform upgrade does to clusters and storage, beyond their schemas and rules. `cozygen check` reports it.
# docs/maintainers/upgrades.md describes the format.
- id: groups-become-pools
  kind: Kubernetes
  since: v1.7.0
  at: nodeGroups
  creates:
    kind: KubernetesNodes
    specs: >-
      (size(spec.nodeGroups) > 0 ? spec.nodeGroups : {'md0': {'roles': ['ingress-nginx']}})
        .transformMapEntry(group, values, size(name + '-' + group) <= 36, {name + '-' + group: [
          {'cluster': name, 'version': spec.version, 'storageClass': spec.storageClass, 'talos': spec.?talos.orValue({})},
          spec.?nodeHealthCheck.orValue({}),
          values.transformMap(field, value, value != '', value)
        ]})
  explains: [nodeGroups, nodeHealthCheck]
  severity: change
  message: >-
    Each node group becomes a KubernetesNodes pool, and node_groups and node_health_check stop having any effect. After
    the upgrade, import each pool as a cozystack_kubernetes_nodes and remove those two attributes. Do not remove them
    earlier: that deletes the nodes.
  detail: >-
    cel.bind(pools, (size(spec.nodeGroups) > 0 ? spec.nodeGroups.map(group, name + '-' + group) : [name + '-md0'])
      .filter(pool, size(pool) <= 36).sort(), size(pools) > 0 ? 'The pools: ' + pools.join(', ') + '.' : '')

- id: pool-name-too-long
  kind: Kubernetes
  since: v1.7.0
  when: >-
    (size(spec.nodeGroups) > 0 ? spec.nodeGroups.map(group, group) : ['md0']).exists(group, size(name + '-' + group) > 36)
  at: nodeGroups
  severity: failure
  message: >-
    A pool is named <cluster>-<group>, in at most 36 characters. The upgrade makes no pool for a longer name, so nothing
    manages those nodes afterwards. Move their workloads to a group with a shorter name before the upgrade.
  detail: >-
    'Too long: ' + (size(spec.nodeGroups) > 0 ? spec.nodeGroups.map(group, name + '-' + group) : [name + '-md0'])
      .filter(pool, size(pool) > 36).sort().join(', ') + '.'

- id: workers-replaced
  kind: Kubernetes
  since: v1.7.0
  severity: data-loss
  message: >-
    The upgrade replaces every worker node once, and what is on a node's local disk is lost. Keep data on persistent
    volumes, and make sure that the workloads can be drained.

- id: volume-size-limit-stored
  kind: SeaweedFS
  since: v1.7.0
  at: master.volumeSizeLimitMB
  stores: "{'master': {'volumeSizeLimitMB': 1000}}"
  severity: info
  message: >-
    The upgrade stores master.volume_size_limit_mb = 1000, the limit that the existing volumes were made with. Keep that
    value. The provider keeps it through every update, and lists it in unmanaged_fields.
