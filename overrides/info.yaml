# yaml-language-server: $schema=overrides.schema.json
kind: Info
description: A tenant's own access to the management cluster. Every tenant has one, named `info`, and it has no settings.
module:
  reason: Every tenant makes it.
workloads:
  when: "false"
  reason: The chart has no WorkloadMonitor.
outputs:
  credentials:
    description: Token of the tenant's service account, and the cluster's CA certificate as PEM. From Cozystack v1.6.6, a platform with OIDC issues no such token, and this is null.
    type: object({token = string, cluster_ca_certificate = string})
    sensitive: true
    optional: true
    awaited: "!cluster.atLeast('v1.6.5')" # A cluster shows no sign of v1.6.6, or of OIDC.
    value: |
      cel.bind(account, cluster.secret(ns), {'token': account.token, 'cluster_ca_certificate': account['ca.crt']})
  kubeconfig:
    description: Kubeconfig that signs in through the platform's Keycloak. Null on a platform without OIDC.
    type: string
    sensitive: true
    optional: true
    value: cluster.secret('kubeconfig-' + ns).kubeconfig
