# yaml-language-server: $schema=overrides.schema.json
kind: Etcd
description: The etcd that stores the state of a tenant's Kubernetes clusters. Its name is `etcd`, and the tenant's `etcd` setting puts it to use.
module:
  reason: A tenant with etcd set makes it.
writeAccess: A tenant's admin group may not write an Etcd. Use its super-admin group or its service account.
fields:
  replicas: Number of members. An odd number makes the best use of them.
  resources: CPU and memory of each member. From Cozystack v1.6 a change reaches only members that are created afterwards.
  version: Release of etcd to run. A change reaches only members that are created afterwards.
  size: Capacity of each member's volume. From Cozystack v1.6 existing members keep theirs, also those that the tenant created before this resource.
  affinity:
    description: Kubernetes affinity of the members' pods. A change reaches only members that are created afterwards.
    json: true
    reason: The schema leaves it free-form.
  storageClass:
    replace: true
    reason: An existing volume cannot change its class.
  backup:
    description: Scheduled snapshots to S3-compatible storage.
    replacedBy: Remove it, and schedule snapshots with a `Plan` of the platform's backup API (`backups.cozystack.io`).
  backup.region: Region of the bucket.
  backup.forcePathStyle: Whether the bucket is named in the URL's path instead of its host.
  backup.successfulJobsHistoryLimit: How many jobs that succeeded stay listed.
  backup.failedJobsHistoryLimit: How many jobs that failed stay listed.
outputs:
  endpoints:
    description: Client address inside the cluster.
    type: object({host = string, port = number})
    value: |
      {'host': cluster.host(cluster.service('etcd').metadata.name), 'port': 2379}
rules:
  - id: fixed-name
    title: The chart refuses this name
    require: name == 'etcd'
    subject: name
    message: The chart installs under one name only. Set name = "etcd".
    guards: [02a5c04890]
  - id: backup-fields-required
    title: The backup settings are incomplete
    each: backup
    require: "!self.enabled || [self.?s3AccessKey, self.?s3SecretKey, self.?endpointURL].all(v, isSet(v))"
    message: backup.enabled needs backup.s3_access_key, backup.s3_secret_key and backup.endpoint_url.
    until: v1.5.4
    guards: [80e840b553, 179466649f, 97b325f757, 09f18a857f]
  - id: backup-destination-format
    title: The chart refuses this backup path
    each: backup
    require: "!self.enabled || self.destinationPath.matches('^s3://[^/]+(/[^/]+)*/{0,2}$')"
    at: destinationPath
    message: backup.destination_path must look like "s3://bucket/path/", with no empty segment.
    until: v1.5.4
    guards: [5567363c02, 9c97ec30b7, a8832e4fd5]
  - {use: version, each: version}
  - {use: volume-size, each: size}
  - id: members-keep-volumes
    title: The members of {object} will keep their volumes
    on: update
    since: v1.6.2
    each: size
    require: quantity(self) <= quantity(oldSelf)
    message: >-
      The operator does not resize volumes, so only members that it creates from now on get the larger size. Until a
      cluster administrator has replaced every member, one at a time, etcd has no more space than before.
    notInPlace: From Cozystack v1.6, a change to `size`, `version`, `resources` or `affinity` reaches only members that are created afterwards.
  - id: members-keep-settings
    title: The members of {object} will keep their settings
    on: update
    since: v1.6.2
    require: >-
      !isOlder(old.?version.orValue(''), spec.?version.orValue('')) && spec.?affinity.orValue({}) == old.?affinity.orValue({})
      && ['cpu', 'memory'].all(k, quantity(spec.resources[?k].orValue(0)) == quantity(old.resources[?k].orValue(0)))
    message: >-
      The operator does not restart members, so a change to version, resources or affinity reaches only those that it
      creates from now on. Ask a cluster administrator to replace the existing members, one at a time.
  - id: size-is-text
    title: The chart cannot render this size
    each: size
    require: type(self) == string
    message: The chart fails on a size that is a bare number. Give one such as "4Gi".
  - id: size-unit-unknown
    title: etcd will stop accepting writes at 2Gi
    each: size
    require: type(self) != string || self.matches('[KMG]i$')
    message: >-
      The chart derives the quota of the database only from a size in "Ki", "Mi" or "Gi". With any other, etcd keeps
      to its own default of 2Gi. Write size in one of those units.
    warn: true
  - {use: needed, each: size}
  - {use: unquoted, each: storageClass}
  - {use: needed, each: backup, until: v1.5.4}
  - {use: quota}
  - use: module-in-use
    on: destroy
    let:
      - {name: home, value: ns}
      - {name: module, value: "{'kind': 'Etcd', 'flag': 'etcd', 'users': ['Kubernetes', 'KubernetesNodes', 'ComputePlane']}"}
