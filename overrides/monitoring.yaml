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
  - {use: volume-size, each: alerta.storage}
  - {use: volume-size, each: grafana.db.size}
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
