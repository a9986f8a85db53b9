# yaml-language-server: $schema=overrides.schema.json
kind: ExternalDNS
description: Keeps records at a DNS provider in step with the Ingresses and Services of its namespace.
writeAccess: A tenant's admin group may not write an ExternalDNS. Use its super-admin group or its service account.
holdsWorker:
  reason: Its chart waits for an inner release.
workloads:
  when: "false"
  reason: The chart has no WorkloadMonitor.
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
    description: Settings for Route 53, with the keys `accessKeyId`, `secretAccessKey` and `region`. For one type of zone, put `--aws-zone-type` in `extra_args`.
    sensitive: true
    reason: Holds credentials.
  azure:
    description: Settings for Azure DNS, with the keys `tenantId`, `subscriptionId`, `resourceGroup`, `aadClientId` and `aadClientSecret`. The chart does not pass them on to external-dns.
    sensitive: true
    reason: Holds credentials.
  cloudflare:
    description: Settings for Cloudflare, with the key `apiToken` or the keys `apiKey` and `apiEmail`. For proxied records, put `--cloudflare-proxied` in `extra_args`.
    sensitive: true
    reason: Holds credentials.
  digitalocean:
    description: Settings for DigitalOcean, with the key `token`.
    sensitive: true
    reason: Holds credentials.
  exoscale:
    description: Settings for Exoscale, with the keys `apiKey` and `apiSecret`. external-dns does not read them where the chart puts them.
    sensitive: true
    reason: Holds credentials.
  godaddy:
    description: Settings for GoDaddy, with the keys `apiKey` and `apiSecret`.
    sensitive: true
    reason: Holds credentials.
  google:
    description: Settings for Google Cloud DNS, with the keys `project` and `serviceAccountKey`. The chart does not pass them on to external-dns.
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
let:
  - name: service
    value: spec.?provider.orValue('')
  - name: flags
    value: spec.?extraArgs.orValue([]).map(arg, arg.split('=')[0])
rules:
  - id: provider-required
    require: has(spec.provider)
    at: provider
    message: Set dns_provider to the service that hosts the zones.
    guards: [269ad0a7c4]
  - id: policy-deletes-records
    title: "{object} starts to delete DNS records"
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
    message: extra_spec sets the settings of dns_provider to null, and the chart fails without them. Remove that null.
  # The chart hands the next settings to an inner chart that has no such values.
  - id: proxied-ignored
    title: The records of {object} will not be proxied
    require: service != 'cloudflare' || !isSet(spec.?cloudflare.?proxied) || '--cloudflare-proxied' in flags
    at: extraArgs
    message: >-
      The key "proxied" of cloudflare never reaches external-dns, so the records show your own addresses. Add
      "--cloudflare-proxied" to extra_args.
    warn: true
  - id: zone-type-ignored
    title: "{object} will write to public and private zones"
    require: service != 'aws' || !isSet(spec.?aws.?zoneType) || '--aws-zone-type' in flags
    at: extraArgs
    message: The key "zoneType" of aws never reaches external-dns. Add "--aws-zone-type=public" or "--aws-zone-type=private" to extra_args.
    warn: true
  - id: credentials-ignored
    title: "{object} will not be able to sign in to its DNS provider"
    require: service != 'azure' && (service != 'google' || !isSet(spec.?google.?serviceAccountKey))
    at: provider
    message: >-
      The settings in azure and google never reach external-dns, which needs them in a file. Run external-dns yourself
      for these providers, for example in a cluster of the tenant.
    warn: true
  - id: exoscale-keys-ignored
    title: "{object} will not be able to sign in to its DNS provider"
    require: service != 'exoscale' || '--exoscale-apikey' in flags
    at: extraArgs
    message: >-
      The chart puts the keys of exoscale into variables that external-dns does not read. Pass them as "--exoscale-apikey"
      and "--exoscale-apisecret" in extra_args, from a sensitive variable.
    warn: true
  # Every instance of a namespace marks its records with the same owner.
  - id: deletes-records-of-others
    title: "{object} can delete the DNS records of another instance"
    let:
      - name: domains
        value: spec.?domainFilters.orValue([])
      - name: others
        value: >-
          cluster.apps('ExternalDNS').filter(other, other.metadata.name != name && other.spec.?provider.orValue('') == service
          && other.spec.?annotationPrefix.orValue('') != spec.?annotationPrefix.orValue('')
          && cel.bind(theirs, other.spec.?domainFilters.orValue([]), size(domains) == 0 || size(theirs) == 0
          || domains.exists(a, theirs.exists(b, ('.' + a).endsWith('.' + b) || ('.' + b).endsWith('.' + a)))))
    require: spec.policy != 'sync' || size(others) == 0
    at: policy
    message: >-
      The instances of a namespace count each other's records as their own. With policy = "sync", this one deletes those
      that only another asks for, if both reach the same zone. Give them domain_filters that do not overlap.
    detail: "'The other is ExternalDNS ' + others[0].metadata.name + '.'"
    warn: true
  - {use: quota}
