# yaml-language-server: $schema=overrides.schema.json
kind: Tenant
description: >-
  An isolated namespace for applications and further tenants, with its own access groups and quotas.
  Its name has only lower-case letters and digits. Destroying it deletes every application in it.
writeAccess: >-
  A tenant's admin group may not write a Tenant. Use its super-admin group or its service account.
  Only a cluster admin may set, change or remove `host`.
ownNamespace: namespace
holdsWorker:
  reason: Its chart waits for the releases of its modules.
fields:
  host: Domain under which the tenant's applications are published. Empty means the tenant's name under its parent's domain. Only a cluster admin may change it.
  etcd: Whether the tenant has its own etcd for its Kubernetes clusters, instead of an ancestor's. Turning it off deletes that etcd's data.
  monitoring: Whether the tenant has its own monitoring, instead of an ancestor's. Turning it off deletes its metrics and logs.
  ingress: Whether the tenant has its own ingress controller, instead of an ancestor's.
  seaweedfs: Whether the tenant has its own S3 service, instead of an ancestor's. Turning it off deletes the objects in its buckets.
  computeplane: Whether the platform runs a separate Kubernetes cluster for the tenant. The platform must have that package installed.
  gateway:
    description: Whether the tenant has its own Gateway. Unset and `false` both use the nearest ancestor's.
    threeState: true
    reason: The chart tells an absent key from false, and its schema has no default.
  resourceQuotas: Upper bounds for the tenant, by resource, such as `cpu`, `memory` or `storage`. With any bound, containers also get default requests and limits.
  schedulingClass: Scheduling class that places the tenant's pods. It is ignored when the parent has one.
outputs:
  status_namespace:
    description: The tenant's own namespace, to give as `namespace` to the applications in it.
    type: string
    value: status['namespace']
  version:
    description: Version of the tenant's chart, the same as `chart_version`.
    type: string
    optional: true
    value: status.version
let:
  - name: own
    value: "(ns == 'tenant-root' ? 'tenant' : ns) + '-' + name"
rules:
  - id: name-no-dash
    require: "!name.contains('-')"
    subject: name
    message: Dashes separate the levels of nested tenants, so name may hold only lower-case letters and digits.
    refusedBy: the API server
    guards: ["5908461737"]
  - id: namespace-prefix
    require: ns.startsWith('tenant-')
    subject: namespace
    message: namespace must be that of the parent tenant, such as "tenant-root".
    guards: [6e7f982509]
  - id: namespace-length
    require: size(own) <= 63
    subject: name
    message: name is too long for this parent, as the namespace of a tenant may have at most 63 characters.
    detail: >-
      'It would be "' + own + '".'
    refusedBy: the API server
  - id: quota-flat-keys
    each: resourceQuotas.*
    require: "!(key in ['limits', 'requests'])"
    message: >-
      resource_quotas is a flat map, from which the chart derives limits and requests. Use keys such as "cpu" and
      "memory".
    guards: [8985d610a6]
  - id: quota-key-prefixed
    each: resourceQuotas.*
    require: "!key.matches('^(limits|requests)[.]')"
    message: >-
      The chart puts "requests." and "limits." before the keys of resource_quotas, so this one limits nothing.
      Remove its prefix.
    warn: true
  - id: etcd-turned-off
    on: update
    each: etcd
    require: self || !oldSelf
    message: >-
      Turning etcd off uninstalls the etcd of this tenant and deletes its volumes. The Kubernetes clusters that use
      it lose all their state.
  - id: monitoring-turned-off
    on: update
    each: monitoring
    require: self || !oldSelf
    message: >-
      Turning monitoring off uninstalls the monitoring of this tenant and deletes its volumes, with all metrics,
      logs and dashboards.
  - id: seaweedfs-turned-off
    on: update
    each: seaweedfs
    require: self || !oldSelf
    message: >-
      Turning seaweedfs off uninstalls the object store of this tenant and deletes its volumes, with the contents of
      every bucket in it.
  - id: ingress-turned-off
    on: update
    each: ingress
    require: self || !oldSelf
    message: >-
      Turning ingress off uninstalls the ingress controller of this tenant and releases its address. Its hosts fall
      back to the controller of a parent, if there is one.
  - id: gateway-turned-off
    on: update
    require: isSet(spec.?gateway) || !isSet(old.?gateway)
    at: gateway
    message: >-
      Turning gateway off uninstalls the Gateway of this tenant and releases its address. Its routes fall back to
      the Gateway of a parent, if there is one.
  - id: computeplane-turned-off
    on: update
    each: computeplane
    require: self || !oldSelf
    message: Turning computeplane off uninstalls the compute cluster of this tenant, with all that runs in it.
  - id: destroy-deletes-apps
    on: destroy
    require: "false"
    message: >-
      Destroying a tenant deletes every application in it with its data, also those that Terraform does not manage.
    detail: >-
      'All of namespace "' + own + '" goes.'
  - {use: bytes, each: resourceQuotas.*, when: "key in ['memory', 'storage', 'ephemeral-storage']"}
  - id: cleanup-name-too-long
    require: size(own + '-cleanup') <= 63 || size(own) > 63
    subject: name
    message: >-
      name is probably too long. The Job that empties a tenant at destroy is named after its namespace, and Kubernetes
      refuses it if that has more than 55 characters.
    warn: true
  - id: label-format
    each: [host, schedulingClass]
    require: self.matches(r'^([A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?)?$')
    message: >-
      This becomes a label of the tenant's namespace. Use up to 63 letters, digits, dashes and dots, with no wildcard
      and no dot at the end.
    warn: true # The root tenant has no such labels, and a parent's class takes the place of this one.
