# yaml-language-server: $schema=overrides.schema.json
previews:
  main: The branch on which Cozystack's next release is being made.
  v1.7: Cozystack v1.7, reconstructed from upstream's documentation. It has not met a real v1.7 server.
  pr-3797: Cozystack's development branch with its pull request 3797, which lets nodes trust a private Image Factory.

# A tenant cannot read the cluster's version. cluster.atLeast infers it from the newest of these that the cluster's
# schemas show. No application's schema tells v1.6.6 from v1.6.5, v1.7.1 from v1.7.0, or v1.7.3 from v1.7.2.
signs:
  - {version: v1.6.3, kind: ClickHouse, has: version}
  - {version: v1.6.4, kind: RabbitMQ, has: resourcesPreset, default: s1.nano}
  - {version: v1.6.5, kind: OpenBAO, has: seal}
  - {version: v1.6.5, kind: Monitoring, has: alerta.alerts.email}
  - {version: v1.7.0, kind: Kubernetes, lacks: nodeGroups}
  - {version: v1.7.2, kind: KubernetesNodes, has: maxUnavailable}

# Each key is the end of a path. The longest match wins, and a kind's own file wins over this one.
fields:
  # Sizing and storage
  replicas: Number of instances.
  resources: CPU and memory of each instance. What is left out comes from `resources_preset`.
  cpu: CPU cores, as a quantity such as `500m` or `2`.
  memory: Memory, as a quantity such as `512Mi` or `4Gi`.
  resources.requests: What the scheduler reserves.
  resources.limits: The most that may be used.
  minAllowed: The least that the autoscaler may request for an instance.
  maxAllowed: The most that the autoscaler may request for an instance.
  resourcesPreset:
    description: Named size that gives the CPU and memory which `resources` leaves out.
    allowed: "[Sizing](../guides/sizing.md) lists the presets."
  size: Capacity of each instance's data volume. Volumes can grow but not shrink.
  storageClass: Storage class of the data volumes. Empty means the cluster's default class.

  # Access
  external: Whether a load balancer makes the application reachable from outside the cluster.
  tls: Encryption of client connections.
  tls.enabled:
    description: Whether clients connect over TLS. Unset follows `external`.
    threeState: true
    reason: Unset follows external, so false is a request of its own.
  tls.required: Whether connections without TLS are refused.
  tls.issuer: What issues the server's certificate.
  users: Accounts, by user name.
  users.*.password:
    description: The user's password. Unset or empty keeps the current one, or generates one for a new user.
    sensitive: true
    reason: A password.
  databases: Databases, by name.
  roles.admin: Names from `users` that get full access.
  roles.readonly: Names from `users` that may only read.

  # Backups
  backup: Backups to S3-compatible storage.
  backup.enabled: Whether backups are set up.
  backup.schedule: When backups run, as a cron expression.
  backup.retentionPolicy: How long backups are kept, such as `30d`.
  backup.destinationPath: Bucket and folder that hold the backups, as an `s3://` URL.
  backup.endpointURL: URL of the S3 service.
  backup.s3Region: Region of the bucket.
  backup.s3AccessKey:
    description: Access key ID for the bucket.
    sensitive: true
    reason: Half of an S3 credential.
  backup.s3SecretKey:
    description: Secret access key for the bucket.
    sensitive: true
    reason: Half of an S3 credential.
  backup.resticPassword:
    description: Password that encrypts the restic repository. Backups cannot be restored without it.
    sensitive: true
    reason: Decrypts the backups.
  backup.cleanupStrategy: Flags for `restic forget` that choose the snapshots to keep.
  backup.useSystemBucket: Whether backups go to the platform's own bucket, so that no S3 settings are needed here.
  backup.endpointCA: Secret with the CA certificate that signed the S3 service's certificate.
  backup.endpointCA.name: Which Secret to read. It must share a namespace with the application.
  backup.endpointCA.key:
    description: Key of the Secret that holds the PEM certificates.
    sensitive: false
    reason: Names a key of a Secret.
  backup.s3CredentialsSecret: Existing Secret to take the S3 credentials from, instead of `s3_access_key` and `s3_secret_key`.
  s3CredentialsSecret.name:
    description: Which Secret to read. It must share a namespace with the application.
    sensitive: false
    reason: Names a Secret.
  s3CredentialsSecret.accessKeyIDKey:
    description: Key of the Secret that holds the access key ID.
    sensitive: false
    reason: Names a key of a Secret.
  s3CredentialsSecret.secretAccessKeyKey:
    description: Key of the Secret that holds the secret access key.
    sensitive: false
    reason: Names a key of a Secret.
  bootstrap: Starts the database from a backup instead of empty.
  bootstrap.recoveryTime: Moment to restore to. Empty restores as far as the backup goes.

  # Single sign-on
  oidc.mode: Who signs users in. `None` turns OIDC off, `System` uses the platform's Keycloak, and `CustomConfig` uses `custom_config`.
  oidc.customConfig: Your own identity provider, for mode `CustomConfig`. Set either `config` or `secret_ref`.
  oidc.customConfig.secretRef: Existing Secret that holds the configuration, instead of `config`.
  secretRef.name:
    description: Which Secret to read. It must share a namespace with the application.
    sensitive: false
    reason: Names a Secret.
  oidc.users: People who get access, each with a role.
  oidc.users.*.email: Email address that the identity provider reports for the person.

  # Worker nodes
  diskSize: Capacity of each node's system disk.
  instanceType: Instance type that gives each node its CPU and memory. Empty leaves the size to `resources`.
  minReplicas: Fewest nodes that the autoscaler keeps.
  maxReplicas: Most nodes that the autoscaler adds up to.
  gpus: GPUs to attach to each node, one item a device.
  gpus.*.name: Resource name under which the hosts offer the device, such as `nvidia.com/AD102GL_L40S`.
  logSerialConsole: Whether each node's serial console is written to the log of its virtual machine's pod.
  maxUnhealthy: Number or percentage of unhealthy nodes above which none is replaced automatically.
  nodeStartupTimeout: How long a new node may take to join before it is replaced, such as `15m`.
  nodeGroups.*.resources: CPU and memory of each node, instead of the instance type's. Set both or neither.
  nodeGroups.*.roles: Roles to label the nodes with. The ingress controller runs on nodes with the role `ingress-nginx`.
  nodeGroups.*.storageClass: Storage class of the nodes' disks. A change replaces the nodes, not the cluster.
  autoscaling.minReplicas: Fewest instances that the autoscaler keeps.
  autoscaling.maxReplicas: Most instances that the autoscaler scales up to.
  controlPlane.kubelet: How the control plane connects to the kubelets of the nodes.
  kubelet: What the kubelet holds back from pods, and when it evicts them.
  kubelet.evictionHardMemory: Free memory below which pods are evicted at once, as a quantity or a percentage.
  kubelet.evictionSoftMemory: Free memory below which pods are evicted after a grace period. Above `eviction_hard_memory`, and a percentage if that is one.
  kubelet.kubeReservedCpu: CPU held back for the kubelet and the container runtime. Unset is 5% of the node's, from `50m` to `500m`.
  kubelet.kubeReservedMemory: Memory held back for the kubelet and the container runtime. Unset is 5% of the node's, from `256Mi` to `1Gi`.
  kubelet.systemReservedCpu: CPU held back for the operating system. Unset is 5% of the node's, from `50m` to `500m`.
  kubelet.systemReservedMemory: Memory held back for the operating system. Unset is 5% of the node's, from `256Mi` to `1Gi`.
  talos.version: Talos Linux release that the nodes run.
  talos.schematicID: Image Factory schematic, which selects the system extensions in the image.
  talos.imageFactoryURL: Base URL of the Image Factory, or of a mirror, that serves the disk image.
  talos.imageFactoryCA: PEM certificates to trust when downloading from `image_factory_url`. Certificates only, never a private key.
  talos.installerRepository: Image repository of the Talos installer, without schematic or tag.
  talos.registryMirrors: Mirrors that the nodes pull images through, by registry host, in the form of Talos's `machine.registries.mirrors`.
  images: Container images to use instead of the chart's own, such as copies in a private registry.
  images.kubectl: Image with `kubectl`, for the chart's jobs.
rules:
  - id: name-format
    require: name.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')
    subject: name
    title: The name of {object} is not valid
    message: >-
      name may hold only lower-case letters, digits and dashes. It must start with a letter and must not end in a
      dash.
    refusedBy: the API server
  - id: name-length
    require: size(prefix) + size(name) <= 53
    subject: name
    title: The name of {object} is too long
    message: name, with the prefix that the platform adds, is longer than the 53 characters that Helm allows.
    detail: "'Use at most ' + string(53 - size(prefix)) + ' characters.'"
    refusedBy: the API server
  - id: no-underscore-keys
    require: "!written.exists(k, k.startsWith('_'))"
    title: "{object} sets a key that belongs to the platform"
    message: The platform reserves the top-level keys that start with an underscore. Remove them from extra_spec.
    refusedBy: the API server
  # A tenant has an error of its own for this.
  - id: tenant-namespace
    require: ns.startsWith('tenant-') || prefix == 'tenant-'
    subject: namespace
    title: "{object} may not install outside a tenant"
    message: >-
      namespace does not start with "tenant-", and most charts install only in a tenant's namespace. Set it to the
      status_namespace of a tenant.
    warn: true
    guards: [e1a5184ce5]
  # Older servers store such a value, and there only bytes-unit-slip warns.
  - id: memory-below-minimum
    let:
      - name: memory
        value: "'resourcesPreset' in spec && isSet(spec.?resources.?memory) ? quantity(spec.resources.memory) : 0.0"
    require: memory <= 0.0 || memory >= 1048576.0 || !cluster.atLeast('v1.6.6', 'v1.7.2')
    at: resources.memory
    title: "{object} asks for less than 1Mi of memory"
    message: resources.memory must be at least "1Mi". Use a unit such as "Mi" or "Gi".
    refusedBy: the API server
  - {use: bytes, quantities: "(^m|M)emory$|(^s|S)ize$|^storage$"}
  - {use: cores, quantities: ^cpu$|^podCpu}
  # To Redis and Valkey, 0 means that there is no volume.
  - {use: capacity, quantities: "(^s|S)ize$|^storage$", when: "!(prefix in ['redis-', 'valkey-'])"}

ruleSets:
  # The rules on quantities only warn: the part of the chart that reads one may be off.
  bytes:
    rules:
      - id: bytes-unit-slip
        require: "!isSet(self) || quantity(self) == 0.0 || quantity(self) >= 1048576.0"
        title: A size of {object} is less than 1Mi
        message: >-
          This is less than one mebibyte, so its unit is probably wrong. A number without a unit counts bytes, and "m"
          means thousandths of a byte. Use a unit such as "Mi" or "Gi".
        warn: true

  cores:
    rules:
      - id: cores-unit-slip
        require: "!isSet(self) || quantity(self) == 0.0 || quantity(self) >= 0.001 && quantity(self) < 200.0"
        title: "{object} asks for an unlikely amount of CPU"
        message: >-
          This is 200 cores or more, or less than a thousandth of one, so its unit is probably wrong. A number without
          a unit counts cores. Half a core is "500m", with a lower-case "m".
        warn: true

  capacity:
    rules:
      - id: volume-empty
        require: self == '' || quantity(self) != 0.0
        title: A volume of {object} cannot be created
        message: Kubernetes does not create a volume of size 0. Set a size, such as "10Gi".
        warn: true

  # `longest` is the most characters that the release's name may have, and `why` says so.
  name-too-long:
    rules:
      - id: name-too-long
        require: size(release) <= longest || size(release) > 53
        subject: name
        title: The name of {object} is too long
        message: name is too long.
        detail: why + ' Use at most ' + string(longest - size(prefix)) + ' characters.'
        refusedBy: Kubernetes or an operator

  # The same, where only a part of the application fails, or the name is one that an operator usually gives.
  name-likely-too-long:
    rules:
      - id: name-likely-too-long
        require: size(release) <= longest || size(release) > 53
        subject: name
        title: A part of {object} may fail because its name is long
        message: name is probably too long.
        detail: why + ' Use at most ' + string(longest - size(prefix)) + ' characters.'
        warn: true

  # `objectNames` are those that the chart gives objects of one kind, from the entries of `self`.
  # Each may have `longest` characters.
  object-names:
    let:
      - name: malformed
        value: objectNames.filter(n, !isObjectName(n) || size(n) > longest)
      - name: repeated
        value: duplicates(objectNames)
    rules:
      - id: object-name-format
        require: size(malformed) == 0
        title: An entry of {object} has a name that Kubernetes refuses
        message: >-
          The chart names a Kubernetes object after each entry. Such a name may hold only lower-case letters, digits,
          dashes and dots, and must end in a letter or digit. Rename the entry.
        detail: >-
          strings.quote(malformed.sort()[0]) + ' breaks that rule, or is longer than ' + string(longest) + '
          characters.'
        refusedBy: Kubernetes
      - id: object-name-collision
        require: size(repeated) == 0
        title: Two entries of {object} would overwrite each other
        message: The chart names a Kubernetes object after each entry, and two entries lead to the same name.
        detail: >-
          'Rename or remove one of the entries that lead to ' + strings.quote(repeated[0]) + '.'
        refusedBy: Kubernetes

  # `key` becomes a key of a Secret.
  secret-key:
    rules:
      - id: secret-key-format
        require: size(key) <= 253 && key.matches(r'^[\w.-]+$') && key != '.' && !key.startsWith('..')
        title: A user of {object} has a name that Kubernetes refuses
        message: >-
          The chart stores each password in a Secret, with the user's name as the key. A key may hold up to 253
          letters, digits, dashes, dots and underscores. Rename the user.
        refusedBy: Kubernetes

  # `key` is pasted where Kubernetes wants text.
  unquoted-key:
    rules:
      - id: key-is-no-text
        require: "!key.matches(r'^(?i)([-+.\\d].*|y|n|yes|no|on|off|true|false|null)$') || type(fromYAML(key)) == string"
        title: An entry of {object} has a name that the chart misreads
        message: >-
          The chart writes this name into YAML without quotes, so it becomes a number, a boolean or null. Choose
          another name.
        refusedBy: Kubernetes

  # A template reads `self` without asking whether it is there.
  needed:
    rules:
      - id: null-drops-needed-default
        nulls: true
        require: self != null
        title: A null would make the chart of {object} fail
        message: >-
          A null removes the chart's default, and the chart fails without a value here. Remove the null from
          extra_spec.

  # A template pastes `self` after a key.
  unquoted:
    rules:
      - id: value-unquoted
        require: isYAMLValue(self)
        title: A value would make the chart of {object} fail
        message: >-
          The chart writes this value into YAML without quotes, and the result is not valid YAML. Use a value that
          starts with a letter or digit and does not contain ": ".

  # A template pastes `self` after other text.
  unquoted-within:
    rules:
      - id: part-unquoted
        require: isYAMLValue('a' + self + 'a')
        title: A value would make the chart of {object} fail
        message: >-
          The chart writes this value into YAML without quotes, and the result is not valid YAML. Use a value that
          does not contain ": ".

  volume-size:
    rules:
      - id: volume-shrinks
        on: update
        require: "!isSet(self) || !isSet(oldSelf) || quantity(self) == 0.0 || quantity(self) >= quantity(oldSelf)"
        title: The volumes of {object} will not shrink
        message: Kubernetes cannot shrink a volume. The existing volumes keep their size, and the update may fail.
        detail: "'Keep it at ' + string(oldSelf) + ' or more, unless the volumes never grew to that size.'"
        notInPlace: Lowering {attribute} does not shrink the existing volumes, and the update may fail.

  # The same where the update is sure to fail, unless it undoes a growth that never reached the volumes.
  volume-never-shrinks:
    let:
      - name: shrinks
        value: isSet(self) && isSet(oldSelf) && quantity(self) != 0.0 && quantity(self) < quantity(oldSelf)
      - name: unfinished
        value: oldStatus.?conditions.orValue([]).exists(c, c.type == 'Ready' && c.status != 'True')
      # A tenant may not read claims. A Workload shows the capacity of each one that the release's monitor selects.
      - name: capacities
        value: >-
          cel.bind(workloads, cluster.list('cozystack.io/v1alpha1', 'workloads'), isForbidden(workloads) ? []
          : workloads.filter(w, w.metadata.?labels[?'workloads.cozystack.io/monitor'].orValue('') == release)
          .map(w, w.?status.?resources.orValue({}).transformList(resource, amount, resource.endsWith('/requests.storage'), amount)).flatten())
      - name: larger
        value: capacities.filter(capacity, quantity(capacity) > quantity(self) * 1.001).sortBy(capacity, quantity(capacity))
      # The webhooks of these operators refuse any size below one that they have accepted.
      - name: mayBeLowered
        value: unfinished || !(prefix in ['postgres-', 'mariadb-'])
      - name: undoesGrowth
        value: mayBeLowered && size(larger) == 0 && (unfinished || size(capacities) > 0)
    rules:
      - id: volume-shrinks
        on: update
        refuse: true
        require: "!shrinks || undoesGrowth"
        title: The volumes of {object} will not shrink
        message: Kubernetes cannot shrink a volume. The existing volumes would keep their size, and the update may fail.
        detail: >-
          'Keep it at ' + string(mayBeLowered && size(larger) > 0 && quantity(larger.last().value()) < quantity(oldSelf)
          ? larger.last().value() : oldSelf) + ' or more.'
        notInPlace: "{attribute} cannot be lowered, except to undo a growth that did not take effect."
      - id: volume-growth-undone
        on: update
        require: "!shrinks || !undoesGrowth"
        title: A lower size does not shrink the volumes of {object}
        message: >-
          This is allowed in order to undo a growth that has not taken effect. If a volume or its operator has already
          accepted the larger size, the update may fail. No data is lost then: set the larger size again.

  storage-class:
    rules:
      - id: storage-class-changes
        on: update
        require: self == oldSelf
        title: The volumes of {object} will not move to the new storage class
        message: >-
          Existing volumes stay in the storage class that they were created with. To move the data, create a new
          application and copy the data into it.
        notInPlace: Changing {attribute} does not move the existing volumes.

  version:
    rules:
      - id: version-downgrade
        on: update
        require: "!isOlder(self, oldSelf)"
        title: "{object} may not start on an older version"
        message: The new version is older than the current one, and may be unable to read the existing data.
        detail: "'Keep it at ' + oldSelf + ', or restore a backup into a new application.'"
        notInPlace: >-
          Lowering {attribute} may leave the data unreadable. Restore a backup into a new application instead.

  duration:
    rules:
      - id: duration-format
        require: self.matches('^[1-9][0-9]{0,4}[smh]([0-9]{1,5}[smh]){0,2}$')
        title: A duration of {object} is not valid
        message: Use a positive duration with the units h, m and s and no fractions, such as "30m" or "1h30m".
