# yaml-language-server: $schema=overrides.schema.json
kind: ExternalDNS
description: Keeps records at a DNS provider in step with the Ingresses and Services of its namespace.
writeAccess: A tenant's admin group may not write an ExternalDNS. Use its super-admin group or its service account.
holdsWorker:
  reason: Its chart waits for an inner release.
fields:
  provider:
    description: DNS service that holds the zones. The chart needs it, and reads its settings from the attribute of the same name.
    rename: dns_provider
    reason: Terraform reserves the name provider.
  policy: What may be done to records. `create-only` adds them, `upsert-only` also changes them, and `sync` also deletes them.
  domainFilters: Domains whose records are managed. Empty means every zone that the credentials reach.
  annotationPrefix: Prefix of the annotations to read, so that several instances can share a namespace.
  gatewayAPI: Whether HTTPRoutes and TLSRoutes get records too.
  extraArgs: More command-line flags for external-dns.
  aws:
    description: Settings for Route 53, with the keys `accessKeyId`, `secretAccessKey`, `region` and `zoneType`.
    sensitive: true
    reason: Holds credentials.
  azure:
    description: Settings for Azure DNS, with the keys `tenantId`, `subscriptionId`, `resourceGroup`, `aadClientId` and `aadClientSecret`.
    sensitive: true
    reason: Holds credentials.
  cloudflare:
    description: Settings for Cloudflare, with the key `apiToken` or the keys `apiKey` and `apiEmail`, and `proxied`.
    sensitive: true
    reason: Holds credentials.
  digitalocean:
    description: Settings for DigitalOcean, with the key `token`.
    sensitive: true
    reason: Holds credentials.
  exoscale:
    description: Settings for Exoscale, with the keys `apiKey` and `apiSecret`.
    sensitive: true
    reason: Holds credentials.
  godaddy:
    description: Settings for GoDaddy, with the keys `apiKey` and `apiSecret`.
    sensitive: true
    reason: Holds credentials.
  google:
    description: Settings for Google Cloud DNS, with the keys `project` and `serviceAccountKey`.
    sensitive: true
    reason: Holds credentials.
  linode:
    description: Settings for Linode, with the key `token`.
    sensitive: true
    reason: Holds credentials.
  ovh:
    description: Settings for OVHcloud, with the keys `endpoint`, `applicationKey`, `applicationSecret` and `consumerKey`.
    sensitive: true
    reason: Holds credentials.
rules:
  - id: provider-required
    require: has(spec.provider)
    at: provider
    message: Set dns_provider to the service that hosts the zones.
    guards: [269ad0a7c4]
  - id: policy-deletes-records
    on: update
    each: policy
    require: self != 'sync' || oldSelf == 'sync'
    message: >-
      With policy = "sync", the DNS records that this instance owns are deleted once nothing in the cluster asks for
      them.
  - {use: needed, each: resourcesPreset}
  - id: provider-settings-needed
    require: spec[?spec.?provider.orValue('')].orValue({}) != null
    at: provider
    message: A null takes away the settings of dns_provider, and the chart fails without them. Remove the null from extra_spec.
