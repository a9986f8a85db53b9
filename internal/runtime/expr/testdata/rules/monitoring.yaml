Monitoring:
  - {name: monitoring, spec: {metricsStorages: [], oidc: {mode: System, users: [{email: a+b@example.org, role: Admin}]}}}
  - {name: monitoring, release: v1.5.4, spec: {logsStorages: []}}
  - {breaks: [fixed-name]}
  - {name: monitoring, spec: {logsStorages: []}, breaks: [logs-storage-required]}
  - {name: monitoring, spec: {alerta: {storage: ""}}, breaks: [alerta-storage-required]}
  - {name: monitoring, spec: {oidc: {mode: CustomConfig, customConfig: {config: {}}}}, breaks: [oidc-custom-config-required]}
  - {name: monitoring, spec: {oidc: {customConfig: {secretRef: {name: a}}, users: [{email: a@example.org, role: Admin}]}}, breaks: [oidc-users-ignored, oidc-users-vs-secret-ref]}
  - {name: monitoring, spec: {oidc: {mode: System, users: [{email: a@localhost, role: Admin}]}}, breaks: [oidc-user-email]}
  - {old: {}}
  - {old: {logsStorages: [{name: a, retentionPeriod: 4w}]}, spec: {logsStorages: [{name: b}, {name: a, retentionPeriod: "1"}]}}
  - {old: {}, spec: {logsStorages: [{name: a}], metricsStorages: []}, breaks: [store-removed], says: generic}
  - old: {logsStorages: [{name: a, retentionPeriod: 1y}], metricsStorages: [{name: a, retentionPeriod: 3d}]}
    spec: {logsStorages: [{name: a, storageClassName: local}], metricsStorages: [{name: a, retentionPeriod: 48h, storage: 1Gi}]}
    breaks: [retention-shorter, store-volume-changes]
  - {old: {}, spec: {alerta: {storage: 1Gi, storageClassName: local}, grafana: {db: {size: 1Gi}}}, lists: {}, breaks: [storage-class-changes, volume-shrinks]}
  - {name: monitoring, spec: {logsStorages: [{name: generic}, {name: Audit}]}, breaks: [object-name-format]}
  - {name: monitoring, spec: {logsStorages: [{name: generic, storage: "10"}], grafana: {db: {size: "0"}}}, breaks: [bytes-unit-slip, volume-empty]}
  - {name: monitoring, spec: {metricsStorages: [{name: yearly}]}, breaks: [metrics-store-unused], says: "http://vminsert-yearly:8480"}
  - {name: monitoring, spec: &yearly {metricsStorages: [{name: yearly}], vmagent: {remoteWrite: {urls: ["http://vminsert-yearly:8480/insert/0/prometheus"]}}}}
  - {name: monitoring, namespace: tenant-root, spec: *yearly, breaks: [metrics-store-unused]}
  - {name: monitoring, spec: {logsStorages: [{name: audit}]}, breaks: [logs-store-unused]}
  - {name: monitoring, spec: {alerta: {alerts: {telegram: {token: canary, chatID: "1"}}}}}
  - {name: monitoring, spec: {alerta: {alerts: {telegram: {token: canary}}}}, breaks: [telegram-incomplete]}
  - old: &twoUsers {oidc: {mode: System, users: [{email: a@example.org, role: Admin}, {email: b@example.org, role: Admin}]}}
    spec: {oidc: {mode: System, users: [{email: a@example.org, role: Viewer}]}}
  - {old: *twoUsers, spec: {oidc: {mode: System}}, breaks: [last-user-stays]}
  - {release: v1.7, old: {tracingStorages: [{name: generic}]}, breaks: [store-removed]}
  - old: {logsStorages: [{name: generic, retentionPeriod: "1", storage: 50Gi, storageClassName: replicated}]}
    status: {conditions: [{type: Ready, status: "False"}]}
    breaks: [store-volume-change-undone]
  - {old: {}, spec: {logsStorages: [{name: generic, retentionPeriod: "2", storage: 10Gi}]}}
  - {old: {}, spec: {logsStorages: [{name: generic, retentionPeriod: "1", storage: 10Gi, storageClassName: local}]}, breaks: [store-volume-changes]}
