# yaml-language-server: $schema=overrides.schema.json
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
  resourcesPreset: Named size that gives the CPU and memory which `resources` leaves out.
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
  backup.endpointCA.name: Name of the Secret, in the application's namespace.
  backup.endpointCA.key:
    description: Key of the Secret that holds the PEM certificates.
    sensitive: false
    reason: Names a key of a Secret.
  backup.s3CredentialsSecret: Existing Secret to take the S3 credentials from, instead of `s3_access_key` and `s3_secret_key`.
  s3CredentialsSecret.name:
    description: Name of the Secret, in the application's namespace.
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
    description: Name of the Secret, in the application's namespace.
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
