# yaml-language-server: $schema=overrides.schema.json
kind: Monitoring
description: >-
  A tenant's own metrics, logs, dashboards and alerts, on VictoriaMetrics, VictoriaLogs, Grafana and Alerta.
  Its name is `monitoring`, and the tenant's `monitoring` setting puts it to use.
module:
  reason: A tenant with monitoring set makes it.
writeAccess: A tenant's admin group may not write a Monitoring. Use its super-admin group or its service account.
holdsWorker:
  reason: Its chart waits for an inner release.
fields:
  host: Domain under which `grafana` and `alerta` are published. Empty means the tenant's domain.

  metricsStorages: Stores for metrics, each a VictoriaMetrics cluster. Removing or renaming one loses its metrics.
  metricsStorages.*.name: Name of the store.
  metricsStorages.*.retentionPeriod: How long samples are kept, such as `14d`. A bare number counts months.
  metricsStorages.*.deduplicationInterval: Interval within which only one sample of a series is kept, such as `15s`.
  metricsStorages.*.storage: Capacity of each storage instance's volume.
  metricsStorages.*.storageClassName: Storage class of the volumes. Existing volumes keep theirs.
  metricsStorages.*.vminsert: Bounds for the automatic sizing of the component that takes samples in.
  metricsStorages.*.vmselect: Bounds for the automatic sizing of the component that answers queries.
  metricsStorages.*.vmstorage: Bounds for the automatic sizing of the component that stores samples.
  logsStorages: Stores for logs, each a VictoriaLogs cluster. At least one is needed, and removing or renaming one loses its logs.
  logsStorages.*.name: Name of the store.
  logsStorages.*.retentionPeriod: How long logs are kept, such as `14d`. A bare number counts months.
  logsStorages.*.storage: Capacity of each storage instance's volume.
  logsStorages.*.storageClassName: Storage class of the volumes. Existing volumes keep theirs.

  vmagent: The agent that scrapes the tenant's metrics.
  vmagent.externalLabels:
    description: Labels to add to every sample. The chart reads the keys `cluster` and `environment`.
    json: true
    reason: Has content, although the schema declares no properties.
  vmagent.remoteWrite:
    description: Where the samples are sent, as a list under the key `urls`.
    json: true
    reason: Has content, although the schema declares no properties.

  grafana: Grafana, which shows the dashboards.
  grafana.resources: CPU and memory of each Grafana instance.
  grafana.db: The PostgreSQL cluster that holds Grafana's settings.
  oidc: Single sign-on to Grafana.
  oidc.users.*.role: The person's role in Grafana.
  oidc.customConfig.config:
    description: Settings for the `auth.generic_oauth` section of Grafana's configuration.
    json: true
    sensitive: true
    reason: Holds the client secret, and the schema declares no properties.

  alerta: Alerta, which collects alerts and passes them on.
  alerta.resources: CPU and memory of Alerta.
  alerta.storage: Capacity of each volume of Alerta's database.
  alerta.storageClassName: Storage class of the volumes of Alerta's database. Existing volumes keep theirs.
  alerta.alerts: Where alerts are sent.
  alerta.alerts.slack: Alerts to Slack.
  alerta.alerts.slack.url:
    description: URL of an incoming webhook. Empty sends nothing.
    sensitive: true
    reason: Whoever has the URL can post to the channel.
  alerta.alerts.slack.disabledSeverity: Severities that are not sent, such as `informational`.
  alerta.alerts.telegram: Alerts to Telegram.
  alerta.alerts.telegram.token:
    description: Token of the bot that sends them.
    sensitive: true
    reason: Controls the bot.
  alerta.alerts.telegram.chatID: Chat that receives them.
  alerta.alerts.telegram.disabledSeverity: Severities that are not sent, such as `informational`.
  alerta.alerts.email: Alerts by email.
  alerta.alerts.email.to: Addresses that receive them, separated by commas.
  alerta.alerts.email.from: Address that they come from.
  alerta.alerts.email.smarthost: Mail server that relays them, as `host:port`.
  alerta.alerts.email.authUsername: Account to sign in to the mail server with.
  alerta.alerts.email.alertnames: Names of the alerts to send.
  alerta.alerts.email.severities: Severities of the alerts to send, such as `critical`.
  alerta.alerts.email.repeatInterval: How long to wait before an alert that still fires is sent again, such as `12h`.

  tracingStorages: Stores for traces, each a VictoriaTraces. Removing or renaming one loses its traces.
  tracingStorages.*.name: Name of the store.
  tracingStorages.*.mode: Whether the store runs as a `cluster` of several components, or as a `single` instance.
  tracingStorages.*.retentionPeriod: How long traces are kept, such as `14d`.
  tracingStorages.*.retentionDiskUsageBytes: Disk usage above which the oldest traces are deleted early.
  tracingStorages.*.storage: Capacity of each storage instance's volume.
  tracingStorages.*.storageClassName: Storage class of the volumes. Existing volumes keep theirs.
  tracingCentralHost: >-
    Whether tenants with `tracing_central` may keep their traces here. Only in `tenant-root`, and it needs one of
    `tracing_storages` with the name `generic` and the mode `cluster`.
  tracingCollector: The OpenTelemetry collector that applications send their traces to.
  tracingCollector.enabled: Whether the collector runs, once there is a store for traces.
  tracingCollector.resources: CPU and memory of each collector.
  tracingCollector.samplingPercentage: Percentage of traces that is kept.
  tracingCollector.redactAttributes: Attributes to remove from spans before they are stored.
outputs:
  credentials:
    description: Grafana's administrator account.
    type: object({username = string, password = string})
    sensitive: true
    value: |
      cel.bind(admin, cluster.secret('grafana-admin-password'), {'username': admin.user, 'password': admin.password})
  endpoints:
    description: Addresses of Grafana and Alerta inside the cluster.
    type: object({grafana_host = string, grafana_port = number, alerta_host = string, alerta_port = number})
    value: |
      {
        'grafana_host': cluster.host(cluster.service('grafana-service').metadata.name),
        'grafana_port': 3000,
        'alerta_host': cluster.host(cluster.service('alerta').metadata.name),
        'alerta_port': 80
      }
  # Behind a Gateway there is no Ingress, and a tenant may not read the route.
  grafana_url:
    description: Public URL of Grafana.
    type: string
    optional: true
    value: |
      'https://' + (isSet(spec.?host) ? 'grafana.' + spec.host :
        cluster.optionalObject('networking.k8s.io/v1', 'ingresses', 'grafana-ingress').optMap(ingress, ingress.spec.rules[0].host)
          .orValue('grafana.' + cluster.within('').object('core.cozystack.io/v1alpha1', 'tenantnamespaces', ns)
            .metadata.labels['namespace.cozystack.io/host']))
    changesWith: [host]
  alerta_url:
    description: Public URL of Alerta.
    type: string
    optional: true
    value: |
      'https://' + (isSet(spec.?host) ? 'alerta.' + spec.host :
        cluster.optionalObject('networking.k8s.io/v1', 'ingresses', 'alerta').optMap(ingress, ingress.spec.rules[0].host)
          .orValue('alerta.' + cluster.within('').object('core.cozystack.io/v1alpha1', 'tenantnamespaces', ns)
            .metadata.labels['namespace.cozystack.io/host']))
    changesWith: [host]
rules:
  - id: fixed-name
    require: name == 'monitoring'
    subject: name
    message: The chart installs under one name only. Set name = "monitoring".
    guards: [02a5c04890]
  - id: logs-storage-required
    each: logsStorages
    require: size(self) > 0
    message: logs_storages needs at least one store. Leave it out to have the default one.
    since: v1.6.2
    guards: [1073edac22]
  - id: alerta-storage-required
    each: alerta.storage
    require: self != ''
    message: alerta.storage must not be empty. Give a size, such as "10Gi", or leave it out.
    guards: [e4a03d459f]
  - {use: oidc-custom-config, each: oidc, since: v1.6.2}
  - id: oidc-users-vs-secret-ref
    each: oidc
    require: "!(isSet(self.?users) && isSet(self.?customConfig.?secretRef.?name))"
    at: users
    message: oidc.users has no effect beside oidc.custom_config.secret_ref.name. Remove one of them.
    since: v1.6.2
    guards: [4f0644f53d]
  - id: oidc-user-email
    each: oidc.users.*
    require: self.?email.orValue('').matches(r'^[\w.%+-]+@[A-Za-z0-9.-]+\.[A-Za-z]{2,}$')
    at: email
    message: The email of each of oidc.users must be a plain ASCII address, such as "alice@example.org".
    since: v1.6.2
    guards: [07ed9fe3cd]
  - {use: stores, each: metricsStorages}
  - {use: stores, each: logsStorages}
  - {use: stores, each: tracingStorages}
  - {use: volume-never-shrinks, each: alerta.storage}
  - {use: volume-never-shrinks, each: grafana.db.size}
  - {use: storage-class, each: alerta.storageClassName}
  - {use: bytes, each: &volumes [metricsStorages.*.storage, logsStorages.*.storage, alerta.storage, grafana.db.size]}
  - {use: capacity, each: *volumes}
  - use: object-names
    each: [metricsStorages, logsStorages]
    let:
      - {name: objectNames, value: "self.map(store, [store.name, store.name + '-vmstorage']).flatten()"}
      - {name: longest, value: "63"}
  - use: unquoted
    each: [alerta.storage, alerta.storageClassName, grafana.db.size, logsStorages.*.storage,
      logsStorages.*.storageClassName, metricsStorages.*.storage, metricsStorages.*.storageClassName]
  # The root tenant's metrics come from the platform's agent, which has fixed addresses.
  - id: metrics-store-unused
    title: No metrics will reach this store
    each: metricsStorages.*.name
    let:
      - {name: destinations, value: "spec.?vmagent.?remoteWrite.?urls.orValue([]).join(' ')"}
    require: self in ['shortterm', 'longterm'] || ns != 'tenant-root' && destinations.contains('vminsert-' + self)
    message: >-
      The agents write only to the stores "shortterm" and "longterm". Use one of these names or, outside tenant-root, add
      the store to the "urls" of vmagent.remote_write.
    detail: "'Its URL is http://vminsert-' + self + ':8480/insert/0/prometheus.'"
    warn: true
  - id: logs-store-unused
    title: No logs will reach {object}
    each: logsStorages
    require: size(self) == 0 || self.exists(store, store.name == 'generic')
    message: The agents send logs only to a store with the name "generic". Give one of logs_storages that name.
    warn: true
  - id: telegram-incomplete
    title: No alerts will reach Telegram
    each: alerta.alerts.telegram
    require: isSet(self.?token) == isSet(self.?chatID)
    at: chatID
    message: The chart turns Telegram on only with both alerta.alerts.telegram.token and alerta.alerts.telegram.chat_id. Set both.
    warn: true
  - id: last-user-stays
    title: The removed users keep their roles in Grafana
    on: update
    each: oidc
    require: self.mode == 'None' || oldSelf.mode == 'None' || isSet(self.?users) || !isSet(oldSelf.?users)
    at: users
    message: >-
      With an empty oidc.users the chart stops managing Grafana's members. It removes none of them, and lets new people
      sign up. Keep at least one user in the list, or remove the others in Grafana.
    notInPlace: Emptying `oidc.users` removes nobody from Grafana. Keep one user in the list.
  - {use: oidc-users, each: oidc}
