# yaml-language-server: $schema=../overrides.schema.json
# What ordinary kinds share. Nothing in ../_common.yaml applies to them.
fields:
  # References
  applicationRef: The application to back up, in the same namespace.
  apiGroup: API group of the application. Unset means `apps.cozystack.io`.
  kind: API kind of the application, such as `Postgres` or `VMInstance`.
  name: Name of the application.
  backupClassName: Backup class that says how to back up the application's kind. Cozystack ships `cozy-default`.
  planRef: The backup plan that it belongs to.
  planRef.name: Name of the plan.
  strategyRef.apiGroup: API group of the strategy, which must be `strategy.backups.cozystack.io`.
  strategyRef.kind: Kind of the strategy, such as `CNPG` or `Velero`.
  strategyRef.name: Name of the strategy.

  # Selectors
  matchLabels: Labels that must all be present, with these values.
  matchExpressions: Conditions on labels that must all hold.
  matchExpressions.*.key: The label to test.
  matchExpressions.*.operator: "`In`, `NotIn`, `Exists` or `DoesNotExist`."
  matchExpressions.*.values: The values to compare with, for `In` and `NotIn`.

  # Flux
  waitStrategy: How Flux tells that the release's objects are ready. `health_check_exprs` need `poller`, and make it the default.
  healthCheckExprs: Tests of readiness for custom resources that the release holds.
  healthCheckExprs.*.apiVersion: API version of the objects to test.
  healthCheckExprs.*.kind: Kind of the objects to test.
  healthCheckExprs.*.current: CEL that is true once an object is ready.
  healthCheckExprs.*.failed: CEL that is true once an object has failed.
  healthCheckExprs.*.inProgress: CEL that is true while an object is still changing.
rules:
  - id: name-format
    require: size(name) <= 253 && name.split('.').all(part, part.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'))
    subject: name
    title: The name of {object} is invalid
    message: >-
      name may hold at most 253 lower-case letters, digits, dashes and dots. It must start and end with a letter or a
      digit.
ruleSets:
  # `self` is the spec of a backup plan or job.
  backup-target:
    let:
      - name: group
        value: "isSet(self.applicationRef.?apiGroup) ? self.applicationRef.apiGroup : 'apps.cozystack.io'"
      - name: class
        value: cluster.find('backups.cozystack.io', 'BackupClass', self.backupClassName)
      - name: application
        value: cluster.find(group, self.applicationRef.kind, self.applicationRef.name)
      - name: settings
        value: application.?spec.?backup.orValue({})
    rules:
      # A job with triggers has no name yet, and is skipped while its application does not exist.
      - id: application-missing
        require: name == '' || application.hasValue()
        at: applicationRef
        title: The application of {object} does not exist
        message: >-
          The application of application_ref does not exist, so its backups fail. If this configuration creates it, refer
          to the name attribute of its resource.
        warn: true
      # A tenant may not read a class, but the options name them all.
      - id: backup-class-missing
        require: >-
          class.hasValue() && cluster.find('core.cozystack.io', 'Option', 'backupclass')
          .optMap(found, found.spec.?items.orValue([]).exists(item, item.value == self.backupClassName)).orValue(true)
        at: backupClassName
        title: The backup class of {object} does not exist
        message: No backup class has this backup_class_name. Backups do not start until it exists.
        warn: true
      - id: backup-agent-off
        require: self.applicationRef.kind != 'ClickHouse' || !application.hasValue() || settings.?enabled.orValue(false)
        at: applicationRef
        title: The backups of {object} will fail
        message: A ClickHouse is backed up by an agent that runs beside it. Set backup.enabled on the ClickHouse.
        warn: true
      - id: system-bucket-unreachable
        require: self.applicationRef.kind != 'ClickHouse' || !settings.?useSystemBucket.orValue(false) || cluster.atLeast('v1.6.3')
        at: applicationRef
        title: The backups of {object} will fail
        message: >-
          Before Cozystack v1.6.3, a ClickHouse with backup.use_system_bucket cannot reach that bucket. Give the
          ClickHouse a bucket of its own.
        warn: true
      # A tenant may not read a class, so for a tenant this rule is silent, and the first job tells.
      - id: kind-unbound
        require: >-
          !class.hasValue() || class.value().spec.strategies.exists(s,
          s.application.kind == self.applicationRef.kind
          && (isSet(s.application.?apiGroup) ? s.application.apiGroup : 'apps.cozystack.io') == group)
        at: applicationRef.kind
        title: The backup class of {object} does not cover this kind
        message: The backup class has no strategy for this kind, so its backups fail. Choose another backup_class_name, or ask an admin to add one.
        detail: "'It binds: ' + class.value().spec.strategies.map(s, s.application.kind).join(', ') + '.'"
        warn: true

  # `self` names an application in a security group.
  peer-application:
    rules:
      - id: peer-format
        require: >-
          self.kind != '' && self.name != '' && [self.?apiGroup.orValue(''), self.kind, self.name].all(part,
          part.matches('^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$'))
        title: "{object} has an invalid reference to an application"
        message: >-
          Set both kind and name. They and api_group may have at most 63 letters, digits, dashes, dots and underscores,
          and must start and end with a letter or a digit.
      - id: peer-name-reserved
        require: >-
          !(self.name.lowerAscii() in ['all', 'cluster', 'health', 'host', 'init', 'kube-apiserver', 'remote-node',
          'unmanaged', 'world'])
        at: name
        title: "{object} refers to a reserved name"
        message: Cilium reserves this name, so a security group cannot refer to an application that has it.
      - id: peer-missing
        require: cluster.find(self.?apiGroup.orValue(''), self.kind, self.name).hasValue()
        title: "{object} refers to an application that does not exist"
        message: This application does not exist. The reference matches nothing until it does.
        warn: true

  # `self` names another security group.
  peer-group:
    rules:
      - id: peer-group-format
        require: >-
          self.matches('^[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$') && !(self.lowerAscii() in ['all', 'cluster',
          'health', 'host', 'init', 'kube-apiserver', 'remote-node', 'unmanaged', 'world'])
        title: "{object} has an invalid reference to a security group"
        message: >-
          Give the name of a security group: at most 63 characters, and none that Cilium reserves, such as
          "world", "cluster" or "host".
      - id: peer-group-missing
        require: self == name || cluster.find('sdn.cozystack.io', 'SecurityGroup', self).hasValue()
        title: "{object} refers to a security group that does not exist"
        message: This security group does not exist. The reference matches nothing until it does.
        warn: true

  address-range:
    rules:
      - id: cidr-format
        require: isCIDR(self) || isIP(self) || self.startsWith('::ffff:')
        title: "{object} has an invalid address range"
        message: Write a range of addresses, such as "10.0.0.0/8" or "192.0.2.1/32".
      - id: cidr-needs-prefix
        require: "!isIP(self)"
        title: An address in {object} may be rejected
        message: Cozystack accepts an address without a prefix length, but Cilium may reject it. Add "/32", or "/128" for IPv6.
        warn: true

  port:
    let:
      - name: port
        value: self.?port.orValue('')
    rules:
      - id: port-format
        require: >-
          port == '' || (port.matches('^[+-]?[0-9]{1,18}$') ? int(port) >= 1 && int(port) <= 65535
          : size(port) <= 15 && port.matches('^[a-z0-9]+(-[a-z0-9]+)*$') && port.matches('[a-z]'))
        at: port
        title: "{object} has an invalid port"
        message: port is one number from 1 to 65535, or a port's name. There are no ranges, so list each port.
      - id: protocol-format
        require: self.?protocol.orValue('').upperAscii() in ['', 'TCP', 'UDP', 'SCTP', 'ANY']
        at: protocol
        title: "{object} has an invalid protocol"
        message: protocol must be "TCP", "UDP", "SCTP" or "ANY".
