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
    message: >-
      name may hold only lower-case letters, digits and dashes. It must start with a letter and must not end in a
      dash.
    refusedBy: the API server
  - id: name-length
    require: size(prefix) + size(name) <= 53
    subject: name
    message: name is too long for a Helm release.
    detail: "'Use at most ' + string(53 - size(prefix)) + ' characters.'"
    refusedBy: the API server
  - id: no-underscore-keys
    require: "!written.exists(k, k.startsWith('_'))"
    message: Top-level keys that start with an underscore belong to the platform. Remove them from extra_spec.
    refusedBy: the API server
  # A tenant has an error of its own for this.
  - id: tenant-namespace
    require: ns.startsWith('tenant-') || prefix == 'tenant-'
    subject: namespace
    message: >-
      namespace does not start with "tenant-", and most charts install only in the namespace of a tenant. Use the
      status_namespace of a tenant.
    warn: true
    guards: [e1a5184ce5]
  - {use: bytes, quantities: "(^m|M)emory$|(^s|S)ize$|^storage$"}
  - {use: cores, quantities: ^cpu$|^podCpu}
  # To Redis, 0 means that it has no volume.
  - {use: capacity, quantities: "(^s|S)ize$|^storage$", when: prefix != 'redis-'}

ruleSets:
  # The rules on quantities only warn: the part of the chart that reads one may be off.
  bytes:
    rules:
      - id: bytes-unit-slip
        require: "!isSet(self) || quantity(self) == 0.0 || quantity(self) >= 1048576.0"
        message: >-
          This is less than one mebibyte. A bare number counts bytes, and "m" means thousandths of a byte. Write a
          unit such as "Mi" or "Gi".
        warn: true

  cores:
    rules:
      - id: cores-unit-slip
        require: "!isSet(self) || quantity(self) == 0.0 || quantity(self) >= 0.001 && quantity(self) < 200.0"
        message: >-
          No node is likely to offer this much or this little CPU. A bare number counts cores: half a core is "500m",
          with a small "m".
        warn: true

  capacity:
    rules:
      - id: volume-empty
        require: self == '' || quantity(self) != 0.0
        message: Kubernetes makes no volume of size 0. Give a size, such as "10Gi".
        warn: true

  # `longest` is the most characters that the release's name may have, and `why` says so.
  name-too-long:
    rules:
      - id: name-too-long
        require: size(release) <= longest || size(release) > 53
        subject: name
        message: name is too long.
        detail: why + ' Use at most ' + string(longest - size(prefix)) + ' characters.'
        refusedBy: Kubernetes or an operator

  # The same, where only a part of the application fails, or the name is one that an operator usually gives.
  name-likely-too-long:
    rules:
      - id: name-likely-too-long
        require: size(release) <= longest || size(release) > 53
        subject: name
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
        message: >-
          The chart names a Kubernetes object after each entry, and such a name has only lower-case letters, digits,
          dashes and dots, and ends in a letter or digit. Rename the entry.
        detail: >-
          'This is no such name of up to ' + string(longest) + ' characters: ' + strings.quote(malformed.sort()[0]) + '.'
        refusedBy: Kubernetes
      - id: object-name-collision
        require: size(repeated) == 0
        message: Two entries give one Kubernetes object its name, so one would take the place of the other.
        detail: "'Rename or remove one of those behind ' + strings.quote(repeated[0]) + '.'"
        refusedBy: Kubernetes

  # `key` becomes a key of a Secret.
  secret-key:
    rules:
      - id: secret-key-format
        require: size(key) <= 253 && key.matches(r'^[\w.-]+$') && key != '.' && !key.startsWith('..')
        message: >-
          The chart keeps each password in a Secret under the user's name, and such a key has up to 253 letters,
          digits, dashes, dots and underscores. Rename the user.
        refusedBy: Kubernetes

  # `key` is pasted where Kubernetes wants text.
  unquoted-key:
    rules:
      - id: key-is-no-text
        require: "!key.matches(r'^(?i)([-+.\\d].*|y|n|yes|no|on|off|true|false|null)$') || type(fromYAML(key)) == string"
        message: >-
          The chart pastes this name into YAML without quotes, where it reads as a number, a boolean or null. Choose
          another.
        refusedBy: Kubernetes

  # `self` is a node group, or the whole spec of a pool.
  node-sizing:
    let:
      - name: hasCPU
        value: isSet(self.?resources.?cpu)
      - name: hasMemory
        value: isSet(self.?resources.?memory)
      - name: memory
        value: quantity(self.resources.memory)
      - name: millicores
        value: int(quantity(self.resources.cpu) * 1000.0 + 1e-6)
      - name: kubelet
        value: self.?kubelet.orValue({})
      - name: reservedMemory
        value: "[?kubelet.?systemReservedMemory, ?kubelet.?kubeReservedMemory].filter(v, isSet(v)).map(v, string(v))"
      - name: reservedCPU
        value: "[?kubelet.?systemReservedCpu, ?kubelet.?kubeReservedCpu].filter(v, isSet(v)).map(v, string(v))"
      - name: hard
        value: "isSet(kubelet.?evictionHardMemory) ? kubelet.evictionHardMemory : '7%'"
      - name: soft
        value: "isSet(kubelet.?evictionSoftMemory) ? kubelet.evictionSoftMemory : '10%'"
      - name: quantities
        value: >-
          (reservedMemory + [hard, soft]).filter(v, v.matches(r'^\d+(\.\d+)?([eE][+-]?\d+)?([KMGTPE]i|[kMGTPE])?$'))
      - name: thresholds
        value: "[hard, soft].map(v, quantity(v.replace('%', '')))"
      - name: evictionValid
        value: >-
          [hard, soft].all(v, v in quantities || v.matches(r'^\d+(\.\d+)?%$'))
      - name: memoryValid
        value: reservedMemory.all(v, v in quantities)
      - name: cpuValid
        value: reservedCPU.all(v, v.matches(r'^\d+(m|\.\d+)?$'))
    rules:
      - id: resources-both-or-neither
        require: "!isSet(self.?instanceType) || hasCPU == hasMemory"
        at: resources
        message: >-
          Set both resources.cpu and resources.memory to size the nodes yourself, or neither to use instance_type.
        guards: [a631071d1f, 02f8c97123, b68e09c5ca, 512d969d3f]
      - id: reserved-memory-format
        require: memoryValid
        at: kubelet
        message: >-
          kubelet.system_reserved_memory and kubelet.kube_reserved_memory must be memory quantities, such as "256Mi"
          or "1Gi".
        guards: [80eb9809af, a7fdf6689a, 528d13ec47, 4cb766e409]
      - id: reserved-cpu-format
        require: cpuValid
        at: kubelet
        message: >-
          kubelet.system_reserved_cpu and kubelet.kube_reserved_cpu must be whole millicores or cores, such as
          "100m" or "0.5".
        guards: [80eb9809af, a7fdf6689a, 528d13ec47, 4cb766e409]
      - id: reserved-positive
        require: >-
          (!memoryValid || reservedMemory.all(v, quantity(v) > 0.0)) && (!cpuValid
          || reservedCPU.all(v, quantity(v) >= 0.001))
        at: kubelet
        message: >-
          kubelet.system_reserved_memory and kubelet.kube_reserved_memory must be above zero, and
          kubelet.system_reserved_cpu and kubelet.kube_reserved_cpu at least "1m". Leave one out to have it
          computed.
        guards: [2484e5b3e8, c82ff64c4a, 77def59880, f9ff25f00f, 2e1fc2cb48, e691aa66eb, bbc5d8f7fc, ee6f9bd842]
      - id: eviction-format
        require: evictionValid
        at: kubelet
        message: >-
          kubelet.eviction_hard_memory and kubelet.eviction_soft_memory must be percentages or memory quantities,
          such as "7%" or "500Mi".
        guards: [68690a5d6c, 7ed4e43645, ce3f0305c8, 31a5d1469c, 87ccca834c, f9cfc6e3cb, 3e1bdd8af1, 599af1ef96,
          98078c813f, 8db6040956, 17af881ce2, 5516cc319f, a7f969a050, a755b88ec9, b23d976e35, ded09507ab]
      - id: eviction-same-unit
        require: "!evictionValid || hard.endsWith('%') == soft.endsWith('%')"
        at: kubelet
        message: >-
          kubelet.eviction_hard_memory and kubelet.eviction_soft_memory must both be percentages or both be
          quantities. They default to "7%" and "10%", so set both to use quantities.
        guards: [b818786a8d, 59bf8b1f3a, 6f661e669a, b6b73388a2]
      - id: eviction-percent-range
        require: >-
          !evictionValid || [hard, soft].all(i, v, !v.endsWith('%') || thresholds[i] > 0.0
          && thresholds[i] <= 100.0)
        at: kubelet
        message: >-
          A percentage in kubelet.eviction_hard_memory or kubelet.eviction_soft_memory must be above 0 and at most
          100.
        guards: [4a5eae1639, ea96ff84e9, 7876f3ae51, "4822545915", c9f44c732e, 33a42fc586, "4e13746518", 83a21f507f,
          fc80c6a1f5, 45c8a0bc00, 250b5d12b8, bf0bef07a7, 6ec97fc5af, 9b13e774b3, 721929dba6, 08f33cc02d]
      - id: eviction-hard-below-soft
        require: "!evictionValid || hard.endsWith('%') != soft.endsWith('%') || thresholds[0] < thresholds[1]"
        at: kubelet
        message: kubelet.eviction_hard_memory must be less than kubelet.eviction_soft_memory.
        detail: "'They are ' + hard + ' and ' + soft + '.'"
        guards: [406490a3b4, 4d0d23c2e0, a42ca6add0, 10e5109ce4, 610450c87c, 2d50c902ac, ff433771f4, a5ec8062bc]
      # An unset reservation is 5% of the memory, in whole Mi from 256 to 1024.
      - id: reserved-memory-fits
        let:
          - name: computed
            value: double(math.least(math.greatest(int(memory / 1048576.0) / 20, 256), 1024)) * 1048576.0
          - name: reserved
            value: reservedMemory.map(v, quantity(v)) + [computed, computed]
          - name: evicted
            value: "hard.endsWith('%') ? memory * thresholds[0] / 100.0 : thresholds[0]"
        require: "!hasMemory || !memoryValid || !evictionValid || reserved[0] + reserved[1] + evicted < memory"
        at: resources.memory
        message: >-
          resources.memory must be more than kubelet.system_reserved_memory, kubelet.kube_reserved_memory and
          kubelet.eviction_hard_memory together. With their defaults that takes "551Mi".
        guards: [542d137dbf, 725685ec0c, 544de1e53f, 5e1959bc87]
      # An unset reservation is 5% of the CPU, in whole millicores from 50 to 500.
      - id: reserved-cpu-fits
        let:
          - name: computed
            value: math.least(math.greatest(millicores / 20, 50), 500)
          - name: reserved
            value: reservedCPU.map(v, int(quantity(v) * 1000.0 + 1e-6)) + [computed, computed]
        require: "!hasCPU || !cpuValid || reserved[0] + reserved[1] < millicores"
        at: resources.cpu
        message: >-
          resources.cpu must be more than kubelet.system_reserved_cpu and kubelet.kube_reserved_cpu together. With
          their defaults that takes more than "100m".
        guards: [1a0fa18a03, b7b2fade9e, 8c7d6edc2e, f423e4991b]
      # A pool's schema has eviction defaults that its chart never sees.
      - id: kubelet-memory-needs-size
        let:
          - name: stored
            value: writtenSelf.?kubelet.orValue({})
        require: >-
          isSet(self.?instanceType) || hasMemory || size(reservedMemory) == 0 && !isSet(stored.?evictionHardMemory)
          && !isSet(stored.?evictionSoftMemory)
        at: kubelet
        message: >-
          The memory settings of kubelet need a node size. Set instance_type or resources.memory, or remove them.
        guards: [3c64e5d011, 7d4e4e197e, 4d1fb84f2c, a331d624bc]
      - id: kubelet-cpu-needs-size
        require: isSet(self.?instanceType) || hasCPU || size(reservedCPU) == 0
        at: kubelet
        message: >-
          kubelet.system_reserved_cpu and kubelet.kube_reserved_cpu need a node size. Set instance_type or
          resources.cpu, or remove them.
        guards: [bf0766a9aa, 9cc82327a3, 512ca6adbc, 8964835a6f]
      - id: instance-type-unquoted
        require: hasCPU && hasMemory || isYAMLValue(self.?instanceType.orValue(''))
        at: instanceType
        message: instance_type must name an instance type, such as "u1.medium".
      - id: role-format
        require: self.?roles.orValue([]).all(role, role.matches(r'^[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?$'))
        at: roles
        message: >-
          Each of roles ends the key of a label. Use up to 63 letters, digits, dashes, dots and underscores, with a
          letter or digit first and last.
        refusedBy: Kubernetes
      - id: instance-type-too-small
        require: self.?instanceType.orValue('') != 'u1.nano' || hasMemory || size(reservedMemory) > 0
        at: instanceType
        message: >-
          "u1.nano" comes with 512Mi, which the default kubelet reservations use up, and the chart then refuses it.
          Choose a larger instance_type.
        warn: true
        guards: [542d137dbf, 725685ec0c, 544de1e53f, 5e1959bc87]
      - id: replicas-order
        require: self.?minReplicas.orValue(0) <= self.?maxReplicas.orValue(10)
        at: minReplicas
        message: min_replicas is above max_replicas, which leaves the autoscaler no valid size. Raise max_replicas.
        warn: true
      - id: whole-cores
        require: "!hasCPU || string(self.resources.cpu).matches('^[0-9]+([.]0+)?$')"
        at: resources.cpu
        message: >-
          resources.cpu becomes the core count of a virtual machine as it is written. Use a whole number, such as
          "2".
        warn: true
      - id: nodes-replaced
        on: update
        require: >-
          [self.?instanceType, self.?resources, self.?diskSize, self.?storageClass, self.?roles, self.?gpus].map(v,
          isSet(v) ? v : optional.none())
          == [oldSelf.?instanceType, oldSelf.?resources, oldSelf.?diskSize, oldSelf.?storageClass, oldSelf.?roles,
          oldSelf.?gpus].map(v, isSet(v) ? v : optional.none())
        message: >-
          A change to instance_type, resources, disk_size, storage_class, roles or gpus replaces these nodes. What
          is on their local disks is lost.

  max-unhealthy:
    rules:
      - id: max-unhealthy-format
        require: string(self).matches('^[0-9]+%?$')
        message: max_unhealthy must be a whole number or percentage, such as "1" or "50%".
        guards: [14a8b0d7a1, dc24ef5e89, ef03a5612d, 59bef2cb7e]

  startup-timeout:
    rules:
      - id: startup-timeout-format
        require: self.matches(r'^(0|(\d*\.?\d+(ns|us|ms|s|m|h))*)$')
        message: >-
          node_startup_timeout is no duration, so the health check of the nodes will be refused. Write it like "10m"
          or "1h30m".
        warn: true

  # `self` is the talos block.
  talos:
    rules:
      - id: talos-version-matrix
        require: >-
          !self.version.matches(r'^v1\.13(\D|$)') || spec.version.matches(r'^v1\.3[1-6]$')
        at: version
        message: Talos v1.13 runs Kubernetes v1.31 to v1.36. Change version or talos.version.
        guards: [4ba1667fde]
      - id: image-factory-url-unquoted
        require: isYAMLValue(self.imageFactoryURL + '/image')
        at: imageFactoryURL
        message: >-
          The chart pastes talos.image_factory_url into YAML without quotes, and this value breaks it. Use a plain
          URL, such as "https://factory.example.org".
      - id: talos-replaces-nodes
        on: update
        require: >-
          self.version == oldSelf.version && self.schematicID == oldSelf.schematicID
          && self.imageFactoryURL == oldSelf.imageFactoryURL
        message: >-
          A change to talos.version, talos.schematic_id or talos.image_factory_url replaces every node. What is on
          their local disks is lost.

  image-factory-ca:
    let:
      - name: hasKey
        value: self.matches('(?i)-----BEGIN [A-Z0-9 ]*PRIVATE KEY')
    # Both blame the name, because the CLI prints the source of the attribute that an error points at.
    rules:
      - id: image-factory-ca-no-key
        require: "!hasKey"
        subject: name
        message: >-
          talos.image_factory_ca holds a private key, and it is stored where others can read it. Give the
          certificates alone.
        guards: [057f77823d]
      # The chart does not decode the body, so neither does this.
      - id: image-factory-ca-pem
        let:
          - name: block
            value: r'-----BEGIN CERTIFICATE-----\s+[A-Z0-9+/=][A-Z0-9+/=\s]*-----END CERTIFICATE-----'
        require: hasKey || self.trim() == '' || self.matches('(?i)^\\s*(' + block + '\\s*)+$')
        subject: name
        message: >-
          talos.image_factory_ca must be complete PEM CERTIFICATE blocks and nothing else. Remove comments and any
          other text.
        guards: [9b6a4762cf]

  # `self` is the oidc block.
  oidc-custom-config:
    let:
      - name: inline
        value: isSet(self.?customConfig.?config)
      - name: referenced
        value: isSet(self.?customConfig.?secretRef.?name)
    rules:
      - id: oidc-custom-config-exclusive
        require: self.mode != 'CustomConfig' || !(inline && referenced)
        at: customConfig
        message: Set only one of oidc.custom_config.config and oidc.custom_config.secret_ref.name.
        guards: [29d35acacc, af66d9b1da]
      - id: oidc-custom-config-required
        require: self.mode != 'CustomConfig' || inline || referenced
        at: customConfig
        message: >-
          oidc.mode "CustomConfig" needs oidc.custom_config.config or oidc.custom_config.secret_ref.name. Set one of
          them.
        guards: [80dbcaf133, 049a8bb26b]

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

  # A template reads `self` without asking whether it is there.
  needed:
    rules:
      - id: null-drops-needed-default
        nulls: true
        require: self != null
        message: A null takes the default away, and the chart fails without a value here. Remove the null from extra_spec.

  # A template pastes `self` after a key.
  unquoted:
    rules:
      - id: value-unquoted
        require: isYAMLValue(self)
        message: >-
          The chart pastes this value into YAML without quotes, and it breaks there. Use one that starts with a letter
          or digit and holds no ": ".

  # A template pastes `self` after other text.
  unquoted-within:
    rules:
      - id: part-unquoted
        require: isYAMLValue('a' + self + 'a')
        message: >-
          The chart pastes this value into YAML without quotes, and it breaks there. Use one that holds no ": ".

  unquoted-password:
    rules:
      - id: password-unquoted
        require: isYAMLValue(self)
        message: >-
          The chart pastes this password into YAML without quotes, and it breaks there. Use one that starts with a
          letter, holds no ": " and does not end in a colon.
      - id: password-altered
        require: >-
          self == '' || !isYAMLValue(self) || fromYAML('data:\n  key: ' + self).data.key == self
        message: >-
          The chart pastes this password into YAML without quotes, where it reads as something else: a number, a
          boolean, or a shorter text. Use one that starts with a letter and holds no spaces.
        warn: true

  volume-size:
    rules:
      - id: volume-shrinks
        on: update
        require: "!isSet(self) || !isSet(oldSelf) || quantity(self) == 0.0 || quantity(self) >= quantity(oldSelf)"
        message: A volume cannot shrink, so existing ones keep their size and the application may fail to update.
        detail: "'Keep it at ' + string(oldSelf) + ' or more.'"

  storage-class:
    rules:
      - id: storage-class-changes
        on: update
        require: self == oldSelf
        message: >-
          Existing volumes stay in the storage class that they were created with. To move the data, create a new
          application and copy it.

  version:
    rules:
      - id: version-downgrade
        on: update
        require: "!isOlder(self, oldSelf)"
        message: version goes down, and an older version may be unable to read the existing data.
        detail: "'Keep it at ' + oldSelf + ', or restore a backup into a new application.'"

  duration:
    rules:
      - id: duration-format
        require: self.matches('^[1-9][0-9]{0,4}[smh]([0-9]{1,5}[smh]){0,2}$')
        message: Write a positive duration with the units h, m and s and no fractions, such as "30m" or "1h30m".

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
