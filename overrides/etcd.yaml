# yaml-language-server: $schema=overrides.schema.json
kind: Etcd
description: The etcd that stores the state of a tenant's Kubernetes clusters. Its name is `etcd`, and the tenant's `etcd` setting puts it to use.
module:
  reason: A tenant with etcd set makes it.
writeAccess: A tenant's admin group may not write an Etcd. Use its super-admin group or its service account.
fields:
  replicas: Number of members. An odd number makes the best use of them.
  resources: CPU and memory of each member.
  version: Release of etcd to run.
  storageClass:
    replace: true
    reason: Volumes keep the class that they were created with.
  backup:
    description: Scheduled snapshots to S3-compatible storage.
    replacedBy: Remove it, and schedule snapshots with a `Plan` of the platform's backup API (`backups.cozystack.io`).
  backup.region: Region of the bucket.
  backup.forcePathStyle: Whether the bucket is named in the URL's path instead of its host.
  backup.successfulJobsHistoryLimit: How many jobs that succeeded stay listed.
  backup.failedJobsHistoryLimit: How many jobs that failed stay listed.
outputs:
  endpoints:
    description: Client address inside the cluster.
    type: object({host = string, port = number})
    value: |
      {'host': cluster.host(cluster.service('etcd').metadata.name), 'port': 2379}
