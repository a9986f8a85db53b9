# yaml-language-server: $schema=overrides.schema.json
kind: Harbor
description: A Harbor registry for container images and charts, with its own database and cache. It stores artifacts in a bucket of the tenant's SeaweedFS.
fields:
  host: Public host name of the registry. Empty means `harbor-<name>` under the tenant's domain.
  core: The component that serves Harbor's API.
  registry: The component that stores and serves images.
  jobservice: The component that runs replication, garbage collection and other background jobs.
  trivy: The scanner that looks for vulnerabilities in images.
  trivy.enabled: Whether the scanner runs.
  trivy.size: Capacity of the volume that caches the vulnerability database.
  database: The PostgreSQL cluster that holds Harbor's metadata.
  redis: The Redis that holds Harbor's cache and job queue.
outputs:
  credentials:
    description: The administrator's account.
    type: object({username = string, password = string})
    sensitive: true
    value: |
      {'username': 'admin', 'password': cluster.secret(release + '-credentials')['admin-password']}
  endpoints:
    description: Public URL of the registry.
    type: object({url = string})
    value: |
      {'url': cluster.secret(release + '-credentials').url}
    changesWith: [host]
rules:
  - {use: volume-size, each: trivy.size}
  - {use: volume-size, each: database.size}
  - {use: volume-size, each: redis.size}
