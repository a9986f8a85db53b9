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
        on: create
        require: >-
          !ns.startsWith('tenant-') || tenants.exists(t, isSet(cluster.within(t[0]).app('Tenant', t[1]).?seaweedfs))
          || cluster.within('tenant-root').find('', 'SeaweedFS', 'seaweedfs').hasValue()
        subject: namespace
        message: >-
          Neither this tenant nor one above it has seaweedfs on, so there is no object store and the bucket will never
          be made. Turn it on. If this apply does, take namespace from the status_namespace of the tenant.
        warn: true

  # `self` is a list of metrics or logs stores.
  stores:
    let:
      - name: gone
        value: oldSelf.map(s, s.name).filter(n, !self.exists(s, s.name == n))
    rules:
      - id: store-removed
        on: update
        require: size(gone) == 0
        message: Removing or renaming a store deletes it, and what it has collected is no longer served.
        detail: "'These go: ' + gone.join(', ') + '.'"
      # A period with no unit counts months.
      - id: retention-shorter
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
        on: update
        require: >-
          oldSelf.all(before, self.all(after, after.name != before.name
          || quantity(after.storage) >= quantity(before.storage)
          && after.?storageClassName.orValue('') == before.?storageClassName.orValue('')))
        message: >-
          The volumes of an existing store neither shrink nor move. Keep its storage and storage_class_name, or add
          a store under a new name.
