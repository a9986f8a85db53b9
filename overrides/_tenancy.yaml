# yaml-language-server: $schema=overrides.schema.json
# Rule sets for a tenant's modules and quotas.
ruleSets:
  # The platform hands every tenant the root's store, whether or not there is one.
  # A tenant may not read those above it, and the rule is silent then.
  object-store:
    let:
      - name: levels
        value: "ns == 'tenant-root' ? [] : ns.split('-').slice(1, size(ns.split('-')))"
      - name: tenants
        value: >-
          levels.transformList(depth, level, [depth == 0 ? 'tenant-root' : 'tenant-' + levels.slice(0, depth).join('-'), level])
          .reverse() + [['tenant-root', 'root']]
    rules:
      - id: object-store-missing
        title: "{object} will never get its bucket"
        on: create
        require: >-
          !ns.startsWith('tenant-') || tenants.exists(t, isSet(cluster.within(t[0]).app('Tenant', t[1]).?seaweedfs))
          || cluster.within('tenant-root').find('', 'SeaweedFS', 'seaweedfs').hasValue()
        subject: namespace
        message: >-
          Neither this tenant nor one above it has seaweedfs on, so there is no object store and the bucket will never
          be made. Set seaweedfs = true on the tenant. If this apply already does, set namespace to that tenant's
          status_namespace, so that the tenant is planned first.
        warn: true

  # `self` is a list of stores for metrics, logs or traces.
  stores:
    let:
      - name: gone
        value: oldSelf.map(s, s.name).filter(n, !self.exists(s, s.name == n))
      # A store that names no class asks for no move.
      - name: keepsVolumes
        value: >-
          oldSelf.all(before, self.all(after, after.name != before.name
          || quantity(after.storage) >= quantity(before.storage)
          && after.?storageClassName.orValue('') in ['', before.?storageClassName.orValue('')]))
      - name: unfinished
        value: oldStatus.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status != 'True')
    rules:
      - id: store-removed
        title: Removing a store of {object} can lose data
        on: update
        require: size(gone) == 0
        message: Removing or renaming a store deletes it, and what it has collected is no longer served.
        detail: "'The deleted stores are: ' + gone.join(', ') + '.'"
      # A period with no unit counts months.
      - id: retention-shorter
        title: A shorter retention can lose data
        on: update
        let:
          - name: units
            value: "{'h': 1.0, 'd': 24.0, 'w': 168.0, 'y': 8760.0}"
          - name: hours
            value: >-
              (self + oldSelf).map(s, s.retentionPeriod).distinct().transformMapEntry(i, p, cel.bind(last, size(p) -
              1, {p: p.charAt(last) in units ? double(p.substring(0, last)) * units[p.charAt(last)] : double(p) *
              744.0}))
        require: >-
          oldSelf.all(before, self.all(after, after.name != before.name
          || hours[after.retentionPeriod] >= hours[before.retentionPeriod]))
        message: A shorter retention_period deletes the data that is older than it.
      - id: store-volume-changes
        title: The volumes of this store would stay as they are
        on: update
        require: keepsVolumes || unfinished
        message: >-
          The volumes of an existing store neither shrink nor move. Keep its storage and storage_class_name, or add
          a store under a new name.
        refuse: true
        notInPlace: The volumes of a store in {attribute} neither shrink nor move to another class. Add a store under a new name.
      - id: store-volume-change-undone
        title: The volumes of this store stay as they are
        on: update
        require: keepsVolumes || !unfinished
        message: >-
          The volumes of an existing store neither shrink nor move. The last update has not succeeded, so this is allowed
          in order to undo it. Return to the storage and storage_class_name that the volumes have.

  # Refuses to remove the module of the tenant whose namespace is `home`. `module` gives its `kind`, the tenant's `flag`
  # for it, and the kinds of `users` that keep their data in it. With `pools`, only those storage pools are removed.
  module-in-use:
    let:
      - name: visible
        value: >-
          cluster.within('').list('core.cozystack.io/v1alpha1', 'tenantnamespaces').map(n, n.metadata.name)
          .filter(n, n != home && (home == 'tenant-root' || n.startsWith(home + '-')))
      # That list leaves out the namespaces in which the caller has no rights. Their tenants tell of them.
      - name: below
        value: >-
          visible + ([home] + visible).map(n, cluster.within(n).apps('Tenant').filter(tenant,
          !has(tenant.metadata.deletionTimestamp) && isSet(tenant.?status[?'namespace'])
          && tenant.status.?conditions.orValue([]).exists(c, c.type == 'Released' && c.reason != 'InstallFailed'))
          .map(tenant, tenant.status['namespace'])).flatten().filter(n, n != home && !(n in visible))
      # Since when each tenant below has had a module of its own. What is older keeps its data where it was made.
      - name: ownSince
        value: >-
          below.transformMap(i, n, cluster.within(n).apps(module.kind).filter(m, has(m.metadata.creationTimestamp)
          && cluster.within(n.lastIndexOf('-') == size('tenant') ? 'tenant-root' : n.substring(0, n.lastIndexOf('-')))
          .apps('Tenant').exists(tenant, tenant.metadata.name == n.substring(n.lastIndexOf('-') + 1)
          && isSet(tenant.?spec[?module.flag]))).map(m, m.metadata.creationTimestamp))
      - name: protected
        value: >-
          cluster.within(home).apps(module.kind).filter(m, isProtected(m)).map(m, module.kind + ' ' + home + '/' + m.metadata.name)
          + module.users.map(kind, ([home] + below).map(n, cluster.within(n).apps(kind).filter(app, isProtected(app)
          && has(app.metadata.creationTimestamp) && (!has(module.pools) || app.spec.?storagePool.orValue('') in module.pools)
          && !below.exists(i, nearer, (n + '-').startsWith(nearer + '-')
          && ownSince[i].exists(since, since <= app.metadata.creationTimestamp)))
          .map(app, kind + ' ' + n + '/' + app.metadata.name))).flatten(2)
    rules:
      - id: module-holds-protected-data
        title: This would delete the data of a protected application
        nulls: true
        require: size(protected) == 0
        message: >-
          This removes a module, or a part of one, that is protected or holds the data of a protected application. To go
          ahead, first set deletion_protection = false on each of them, and apply that.
        detail: "'Protected: ' + protected.join(', ') + '.'"
        guardsData: true

  # `self` is one of a tenant's quotas. A tenant may not read its parent, and the rules are silent then.
  parent-quota:
    let:
      - name: parent
        value: >-
          cel.bind(dash, ns.lastIndexOf('-'), cluster.within(dash == size('tenant') ? 'tenant-root' : ns.substring(0, dash))
          .app('Tenant', ns.substring(dash + 1)).?resourceQuotas.orValue({}))
      - name: givenAway
        value: >-
          cluster.apps('Tenant').filter(other, other.metadata.name != name && key in other.spec.?resourceQuotas.orValue({}))
          .map(other, quantity(other.spec.resourceQuotas[key]))
    rules:
      - id: quota-exceeds-parent
        title: The API server will refuse {object}
        require: >-
          ns == 'tenant-root' && name == 'root' || !(key in parent)
          || quantity(self) + sum(givenAway) <= quantity(parent[key]) * 1.000001
        message: >-
          This quota and those of the other tenants in the namespace add up to more than their parent has, so every write
          of this tenant is refused. Lower it, or raise the quota of the parent first.
        detail: "'The parent has ' + string(parent[key]) + '.'"
        warn: true

  # `self` has some of replicas, resources, resourcesPreset, instanceType, size and storage. Only limits are compared:
  # the platform divides the requests of a pod and of a quota by the same ratios. Sidecars and overhead are left out, so
  # what the rules count is the least that the application needs.
  quota:
    let: &quotaLet
      - {name: gib, value: "1073741824.0"}
      - {name: gibPerCore, value: "{'t1': 0.5, 'c1': 1.0, 's1': 2.0, 'u1': 4.0, 'm1': 8.0}"}
      - name: coresOfSize
        value: "{'nano': 0.25, 'micro': 0.5, 'small': 1.0, 'medium': 2.0, 'large': 4.0, 'xlarge': 8.0, '2xlarge': 16.0, '4xlarge': 32.0}"
      - name: gibOfMachine
        value: >-
          {'u1.nano': 0.5, 'u1.micro': 1.0, 'u1.small': 2.0, 'u1.medium': 4.0, 'u1.2xmedium': 4.0, 'u1.large': 8.0,
          'u1.xlarge': 16.0, 'u1.2xlarge': 32.0, 'u1.4xlarge': 64.0, 'u1.8xlarge': 128.0}
      - {name: quotas, value: "cluster.list('v1', 'resourcequotas')"}
      - name: replaced
        value: >-
          cluster.list('cozystack.io/v1alpha1', 'workloadmonitors').exists(monitor, monitor.metadata.name == release
          || monitor.metadata.?labels[?'apps.cozystack.io/application.name'].orValue('') == name)
    rules:
      - id: quota-too-small
        title: "{object} does not fit in the tenant's quota"
        on: create
        let:
          - {name: versions, value: "[self]"}
          # A kind has only some of the fields, so they are looked up in a copy.
          - &fields
            name: fields
            value: versions.map(v, v.transformMap(field, value, field == 'replicas' || isSet(value), value))
          # A preset is <family>.<size>. The older names are a size alone, with the memory of the family t1.
          - &presets
            name: presets
            value: >-
              fields.map(f, cel.bind(parts, f[?'resourcesPreset'].orValue('').split('.'),
              cel.bind(cores, coresOfSize[?parts[size(parts) - 1]].orValue(0.0), {
                'cpu': size(parts) == 1 && cores > 1.0 ? cores / 2.0 : cores,
                'memory': cores * gibPerCore[?parts[0]].orValue(0.5) * gib
              })))
          # A virtual machine has no preset, and its CPU does not count as a limit of the same size.
          - &needs
            name: needs
            value: >-
              fields.transformList(i, f, cel.bind(count, double(f[?'replicas'].orValue(1)), {
                'limits.cpu': count * (presets[i].cpu > 0.0 && isSet(f.?resources.?cpu) ? quantity(f.resources.cpu) : presets[i].cpu),
                'limits.memory': count * (f[?'runStrategy'].orValue('') in ['Halted', 'Manual'] ? 0.0
                  : isSet(f.?resources.?memory) ? quantity(f.resources.memory)
                  : presets[i].memory + gibOfMachine[?f[?'instanceType'].orValue('')].orValue(0.0) * gib),
                'requests.storage': count * quantity(f[?'size'].or(f[?'storage']).orValue(0))
              }))
          - {name: more, value: "needs[0]"}
          - &short
            name: short
            value: >-
              more.filter(resource, more[resource] > 0.0).sort().map(resource, quotas
              .filter(q, !isSet(q.?spec.?scopes) && !isSet(q.?spec.?scopeSelector) && resource in q.?status.?hard.orValue({})
              && resource in q.status.?used.orValue({})
              && more[resource] + quantity(q.status.used[resource]) > quantity(q.status.hard[resource]) * 1.000001)
              .map(q, 'It needs ' + (resource == 'limits.cpu' ? string(math.round(more[resource] * 1000.0) / 1000.0)
              : string(math.round(more[resource] / gib * 1000.0) / 1000.0) + 'Gi') + ' more of ' + resource + ', and '
              + q.metadata.name + ' has ' + string(q.status.used[resource]) + ' of ' + string(q.status.hard[resource])
              + ' in use.')).flatten()
        # What a replacement frees is still counted as used.
        require: &fits size(quotas) == 0 || size(short) == 0 || replaced
        message: &quotaMessage >-
          Kubernetes will refuse some of its pods or volumes, unless this apply frees enough or raises the quota. Make it
          smaller, or ask for a higher quota.
        detail: short.join(' ')
        warn: true
      - id: quota-too-small-to-grow
        title: "{object} does not fit in the tenant's quota"
        on: update
        let:
          - {name: versions, value: "[self, oldSelf]"}
          - *fields
          - *presets
          - *needs
          - {name: more, value: "needs[0].transformMap(resource, amount, amount - needs[1][resource])"}
          - *short
        require: self == oldSelf || size(quotas) == 0 || size(short) == 0
        message: *quotaMessage
        detail: short.join(' ')

  # `self` is a node group or a pool. Later the autoscaler decides how many nodes there are, so only a create is judged.
  node-quota:
    let: *quotaLet
    rules:
      - id: quota-too-small-for-nodes
        title: The nodes of {object} do not fit in the tenant's quota
        on: create
        let:
          - name: more
            value: >-
              cel.bind(count, double(self.?minReplicas.orValue(0)), {
                'limits.memory': count * (isSet(self.?resources.?memory) ? quantity(self.resources.memory)
                  : gib * gibOfMachine[?self.?instanceType.orValue('')].orValue(0.0)),
                'requests.storage': count * quantity(self.?diskSize.orValue(0))
              })
          - *short
        require: *fits
        message: *quotaMessage
        detail: short.join(' ')
        warn: true
