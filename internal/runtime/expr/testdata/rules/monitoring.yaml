Monitoring:
  - {name: monitoring, spec: {metricsStorages: [], oidc: {mode: System, users: [{email: a+b@example.org, role: Admin}]}}}
  - {name: monitoring, release: v1.5.4, spec: {logsStorages: []}}
  - {breaks: [fixed-name]}
  - {name: monitoring, spec: {logsStorages: []}, breaks: [logs-storage-required]}
  - {name: monitoring, spec: {alerta: {storage: ""}}, breaks: [alerta-storage-required]}
  - {name: monitoring, spec: {oidc: {mode: CustomConfig, customConfig: {config: {}}}}, breaks: [oidc-custom-config-required]}
  - {name: monitoring, spec: {oidc: {customConfig: {secretRef: {name: a}}, users: [{email: a@example.org, role: Admin}]}}, breaks: [oidc-users-vs-secret-ref]}
  - {name: monitoring, spec: {oidc: {users: [{email: a@localhost, role: Admin}]}}, breaks: [oidc-user-email]}
  - {old: {}}
  - {old: {logsStorages: [{name: a, retentionPeriod: 4w}]}, spec: {logsStorages: [{name: b}, {name: a, retentionPeriod: "1"}]}}
  - {old: {}, spec: {logsStorages: [{name: a}], metricsStorages: []}, breaks: [store-removed], says: generic}
  - old: {logsStorages: [{name: a, retentionPeriod: 1y}], metricsStorages: [{name: a, retentionPeriod: 3d}]}
    spec: {logsStorages: [{name: a, storageClassName: local}], metricsStorages: [{name: a, retentionPeriod: 48h, storage: 1Gi}]}
    breaks: [retention-shorter, store-volume-changes]
  - {old: {}, spec: {alerta: {storage: 1Gi, storageClassName: local}, grafana: {db: {size: 1Gi}}}, breaks: [storage-class-changes, volume-shrinks]}
  - {name: monitoring, spec: {logsStorages: [{name: Audit}]}, breaks: [object-name-format]}
  - {name: monitoring, spec: {logsStorages: [{name: a, storage: "10"}], grafana: {db: {size: "0"}}}, breaks: [bytes-unit-slip, volume-empty]}
