# yaml-language-server: $schema=overrides.schema.json
kind: Tenant
description: >-
  An isolated namespace for applications and further tenants, with its own access groups and quotas.
  Its name has only lower-case letters and digits. Destroying it deletes every application in it.
writeAccess: >-
  A tenant's admin group may not write a Tenant. Use its super-admin group or its service account.
  Only a cluster admin may set, change or remove `host`.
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
