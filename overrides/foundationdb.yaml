# yaml-language-server: $schema=overrides.schema.json
kind: FoundationDB
description: A FoundationDB cluster, an ordered key-value store with transactions.
workloads:
  when: isSet(spec.?monitoring.?enabled)
  reason: The chart creates its WorkloadMonitor only with monitoring.enabled.
fields:
  version: Release series of FoundationDB.
  automaticReplacements: Whether the operator replaces failed processes by itself.
  customParameters: More `fdbserver` settings for every process, each as `name=value`.
  imageType: Layout of the containers. `split` uses separate server and sidecar images, and `unified` uses one.
  cluster: Shape of the database.
  cluster.version:
    description: Release of FoundationDB to run.
    replacedBy: Use `version`.
  cluster.redundancyMode: How many copies of the data are kept, which is `single`, `double`, `triple` or `three_data_hall`.
  cluster.storageEngine: Engine that stores the data, such as `ssd-2` or `memory`.
  cluster.faultDomain: What counts as one point of failure when copies are spread.
  cluster.faultDomain.key:
    description: Node label whose values tell the fault domains apart.
    sensitive: false
    reason: Names a label.
  cluster.faultDomain.valueFrom: Pod field, or `$VARIABLE`, that tells a process its fault domain.
  cluster.processCounts: Number of processes in each class.
  cluster.processCounts.cluster_controller: Processes set aside for the cluster controller.
  cluster.processCounts.stateless: Processes for roles that store nothing. `-1` runs none of this class.
  cluster.processCounts.storage: Processes that store data.
  storage: Volumes of the processes that store data.
  monitoring: Reporting of the cluster's health to the platform.
  monitoring.enabled: Whether the platform watches the cluster's pods.
  securityContext: Identity that the containers run as.
  securityContext.runAsUser: Numeric user ID.
  securityContext.runAsGroup: Numeric group ID, which also owns the volumes.
  backup:
    replacedBy: Use a `cozystack_backup_plan`, with a backup class that an administrator has bound to FoundationDB.
  backup.enabled: Whether the chart asks for a continuous backup. Its operator does not read the endpoint or the keys, so use a `cozystack_backup_plan`.
  backup.retentionPolicy: How long to keep backups. The chart of v1.6.2 does not apply it.
  backup.s3: Where the backups go.
  backup.s3.bucket: Bucket that holds the backups.
  backup.s3.endpoint: URL of the S3 service.
  backup.s3.region: Region of the bucket. The chart of v1.6.2 does not apply it.
  backup.s3.credentials: Key pair for the bucket.
  backup.s3.credentials.accessKeyId:
    description: Access key ID.
    sensitive: true
    reason: Half of an S3 credential.
  backup.s3.credentials.secretAccessKey:
    description: Secret access key.
    sensitive: true
    reason: Half of an S3 credential.
outputs:
  cluster_file:
    description: Contents of the cluster file that clients connect with. Before Cozystack v1.6.4 only a cluster admin can read it, and it is null for a tenant.
    type: string
    optional: true
    awaited: "true"
    value: cluster.object('v1', 'configmaps', release + '-config').data['cluster-file']
    # The operator may choose new coordinators after any change.
    changesWith: [.]
rules:
  - id: fault-domain-key-unquoted
    title: The chart cannot render this key
    each: cluster.faultDomain.key
    require: isYAMLValue(self)
    message: >-
      The chart pastes cluster.fault_domain.key into YAML without quotes, and this value breaks it. Use the key of a
      node label, such as "kubernetes.io/hostname".
  - id: redundancy-mode-unknown
    title: The operator refuses this redundancy mode
    each: cluster.redundancyMode
    require: self in ['', 'single', 'double', 'triple', 'three_data_hall']
    message: cluster.redundancy_mode must be "single", "double", "triple" or "three_data_hall".
    refusedBy: the operator
  - id: storage-engine-unknown
    title: The operator refuses this storage engine
    each: cluster.storageEngine
    require: self in ['', 'custom'] || self.matches('^(ssd|memory)(-.+)?$')
    message: cluster.storage_engine must name an engine of FoundationDB, such as "ssd-2", "ssd-redwood-1" or "memory".
    refusedBy: the operator
  - id: custom-parameter-refused
    title: The operator would stop managing {object}
    each: customParameters
    let:
      - name: names
        value: self.map(parameter, parameter.split('=')[0].trim())
      - name: refused
        value: >-
          duplicates(names) + names.filter(n, n in ['datadir', 'cluster-file', 'delete-envvars', 'user', 'group',
          'kill-on-configuration-change', 'disable-lifecycle-logging', 'restart-delay', 'initial-restart-delay',
          'restart-backoff', 'restart-delay-reset-interval'])
    require: size(refused) == 0
    message: >-
      The operator refuses custom_parameters that repeat a name, or that set the data directory or an option of
      fdbmonitor.
    detail: "'Remove: ' + refused.distinct().join(', ') + '.'"
    refusedBy: the operator
  - id: backup-settings-unread
    title: Backups of {object} will not work
    each: backup.enabled
    require: "!self"
    message: >-
      The chart puts backup.s3.endpoint and the keys into fields that the operator does not have. Set backup.enabled to
      false, and schedule backups with a "cozystack_backup_plan".
    warn: true
  - id: versions-disagree
    title: The chart refuses two different versions
    each: version
    require: "!isSet(spec.cluster.?version) || ('v' + spec.cluster.version).startsWith(self + '.')"
    message: >-
      cluster.version names another release series than version. Remove cluster.version, or set version to its series.
  - {use: version, each: version}
  - {use: version, each: cluster.version}
  - {use: volume-size, each: storage.size}
  - {use: needed, each: [backup, cluster, monitoring, resourcesPreset, securityContext, storage]}
  - use: unquoted
    each: [cluster.faultDomain.valueFrom, cluster.redundancyMode, cluster.storageEngine, customParameters.*,
      storage.storageClass]
  - {use: unquoted, each: [backup.s3.bucket, backup.s3.endpoint], when: "spec.backup.enabled"}
