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
      - name: unboundByDefault
        value: >-
          self.backupClassName == 'cozy-default'
          && !(self.applicationRef.kind in ['Postgres', 'MariaDB', 'MongoDB', 'ClickHouse', 'Etcd', 'VMInstance', 'VMDisk'])
    rules:
      - id: application-missing
        require: cluster.find(group, self.applicationRef.kind, self.applicationRef.name).hasValue()
        at: applicationRef
        message: The application of application_ref does not exist. Its backups fail unless this apply creates it.
        warn: true
      # A tenant may not read a class, but the options name them all.
      - id: backup-class-missing
        require: >-
          class.hasValue() && cluster.find('core.cozystack.io', 'Option', 'backupclass')
          .optMap(found, found.spec.?items.orValue([]).exists(item, item.value == self.backupClassName)).orValue(true)
        at: backupClassName
        message: No backup class has this backup_class_name. Its jobs never start unless this apply creates it.
        warn: true
      - id: kind-unbound-by-default
        require: "!unboundByDefault"
        at: applicationRef.kind
        message: >-
          As Cozystack ships it, the class "cozy-default" has no strategy for this kind, so its backups fail. Ask an
          admin for a class that binds the kind.
        warn: true
      - id: kind-unbound
        require: >-
          unboundByDefault || !class.hasValue() || class.value().spec.strategies.exists(s,
          s.application.kind == self.applicationRef.kind
          && (isSet(s.application.?apiGroup) ? s.application.apiGroup : 'apps.cozystack.io') == group)
        at: applicationRef.kind
        message: The backup class has no strategy for this kind, so its backups fail unless this apply adds one.
        detail: "'It binds: ' + class.value().spec.strategies.map(s, s.application.kind).join(', ') + '.'"
        warn: true

  # `self` names an application in a security group.
  peer-application:
    rules:
      - id: peer-format
        require: >-
          self.kind != '' && self.name != '' && [self.?apiGroup.orValue(''), self.kind, self.name].all(part,
          part.matches('^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$'))
        message: >-
          kind and name are both needed. They and api_group may hold at most 63 letters, digits and inner dashes, dots
          and underscores.
      - id: peer-name-reserved
        require: >-
          !(self.name.lowerAscii() in ['all', 'cluster', 'health', 'host', 'init', 'kube-apiserver', 'remote-node',
          'unmanaged', 'world'])
        at: name
        message: Cilium keeps this name for itself, so a security group cannot refer to an application that has it.
      - id: peer-missing
        require: cluster.find(self.?apiGroup.orValue(''), self.kind, self.name).hasValue()
        message: This application does not exist. The reference matches nothing until it does.
        warn: true

  # `self` names another security group.
  peer-group:
    rules:
      - id: peer-group-format
        require: >-
          self.matches('^[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$') && !(self.lowerAscii() in ['all', 'cluster',
          'health', 'host', 'init', 'kube-apiserver', 'remote-node', 'unmanaged', 'world'])
        message: >-
          Give the name of a security group: at most 63 characters, and none that Cilium keeps for itself, such as
          "world", "cluster" or "host".
      - id: peer-group-missing
        require: self == name || cluster.find('sdn.cozystack.io', 'SecurityGroup', self).hasValue()
        message: This security group does not exist. The reference matches nothing until it does.
        warn: true

  address-range:
    rules:
      - id: cidr-format
        require: isCIDR(self) || isIP(self) || self.startsWith('::ffff:')
        message: Write a range of addresses, such as "10.0.0.0/8" or "192.0.2.1/32".
      - id: cidr-needs-prefix
        require: "!isIP(self)"
        message: Cozystack takes a bare address, but Cilium may refuse it. Add "/32", or "/128" for IPv6.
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
        message: port is one number from 1 to 65535, or a port's name. There are no ranges, so list each port.
      - id: protocol-format
        require: self.?protocol.orValue('').upperAscii() in ['', 'TCP', 'UDP', 'SCTP', 'ANY']
        at: protocol
        message: protocol must be "TCP", "UDP", "SCTP" or "ANY".
