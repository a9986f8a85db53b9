# yaml-language-server: $schema=overrides.schema.json
kind: Harbor
description: A Harbor registry for container images and charts, with its own database and cache. It stores artifacts in a bucket of the tenant's SeaweedFS.
holdsWorker:
  reason: Its chart waits for an inner release.
fields:
  host: Public host name of the registry. Empty means `harbor-<name>` under the tenant's domain.
  storageClass: Storage class of the volumes. Set it if `trivy` is on, or the first update fails.
  core: The component that serves Harbor's API.
  registry: The component that stores and serves images.
  jobservice: The component that runs replication, garbage collection and other background jobs.
  trivy: The scanner that looks for vulnerabilities in images.
  trivy.enabled: Whether the scanner runs.
  trivy.size: Capacity of the volume that caches the vulnerability database. It cannot change.
  database: The PostgreSQL cluster that holds Harbor's metadata.
  redis: The Redis that holds Harbor's cache and job queue.
  managementWhitelist: Client networks, in CIDR notation, that may reach Harbor's web interface and management API. Empty sets no limit.
outputs:
  credentials:
    description: The administrator's account.
    type: object({username = string, password = string})
    sensitive: true
    value: |
      {'username': 'admin', 'password': cluster.secret(release + '-credentials')['admin-password']}
  endpoints:
    description: Public URL of the registry.
    type: object({url = string})
    value: |
      {'url': cluster.secret(release + '-credentials').url}
    changesWith: [host]
let:
  - name: resizesScanner
    value: self.enabled && oldSelf.enabled && quantity(self.size) != quantity(oldSelf.size)
  - name: notReady
    value: oldStatus.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status != 'True')
rules:
  - id: scanner-needs-storage-class
    title: "{object} will fail its first update"
    on: create
    require: "!spec.trivy.enabled || isSet(spec.?storageClass)"
    at: storageClass
    message: >-
      With trivy on and no storage_class, Harbor installs, but its first update fails: the chart then writes the
      class of the scanner's volume into a template that cannot change. Set storage_class when you create it, or set
      trivy.enabled = false.
    warn: true
  - id: scanner-blocks-update
    title: This update of {object} is likely to hang
    on: update
    require: "!(spec.trivy.enabled && old.trivy.enabled) || isSet(old.?storageClass) || spec == old"
    at: storageClass
    message: >-
      This Harbor was created with trivy on and no storage_class, so the chart is likely to fail on this update. Set
      trivy.enabled = false, or create it anew with a storage_class.
    notInPlace: A Harbor that was created with `trivy` on and no `storage_class` fails every update. Set the class when you create it.
  - id: scanner-size-is-fixed
    title: This update of {object} would hang
    on: update
    each: trivy
    require: "!resizesScanner || notReady"
    at: size
    message: >-
      trivy.size is part of a StatefulSet's volume template, which Kubernetes does not let change. Another size needs a
      new Harbor.
    detail: "'Keep it at ' + string(oldSelf.size) + '.'"
    refuse: true
    notInPlace: "`trivy.size` cannot change. Another size needs a new Harbor."
  - id: scanner-size-undone
    title: The update of {object} may never finish
    on: update
    each: trivy
    require: "!resizesScanner || !notReady"
    at: size
    message: Kubernetes does not let trivy.size change. Change it only to return to the size that Harbor was created with.
  - {use: volume-never-shrinks, each: database.size}
  - {use: volume-never-shrinks, each: redis.size}
  - use: name-too-long
    let:
      - {name: longest, value: "48 - size('-redis')"}
      - {name: why, value: "'Its Redis is named after it, and the operator takes 48 characters.'"}
  - use: needed
    each: [core, core.resourcesPreset, database, jobservice, jobservice.resourcesPreset, redis, registry,
      registry.resourcesPreset, trivy]
  - {use: needed, each: trivy.resourcesPreset, when: "spec.trivy.enabled"}
  - {use: unquoted, each: storageClass}
  - {use: unquoted-within, each: host}
  - {use: object-store}
  - {use: networks, each: managementWhitelist.*}
  - {use: quota, each: [core, database, jobservice, redis, registry]}
