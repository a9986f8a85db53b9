- kind: OpenSearch
  about: plain
  secrets: &search-secrets {opensearch-demo-credentials: {username: admin, password: hush-1, uri: "https://hush", port: "9200"}}
  services: {opensearch-demo: {}}
  want:
    credentials: &search-admin {username: admin, password: hush-1, uri: "https://hush"}
    endpoints: {host: opensearch-demo.tenant-acme.svc.cozy.local, port: 9200, dashboards_host: null, dashboards_port: null}
- kind: OpenSearch
  about: external with Dashboards
  spec: {external: true, dashboards: {enabled: true}}
  secrets: *search-secrets
  services: {opensearch-demo: {}, opensearch-demo-external: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    credentials: *search-admin
    endpoints: {host: opensearch-demo.tenant-acme.svc.cozy.local, port: 9200, dashboards_host: opensearch-demo-dashboards.tenant-acme.svc.cozy.local, dashboards_port: 5601}
    external_address: 192.0.2.10
- kind: OpenSearch
  about: with a CA that a tenant can read
  releases: [v1.7]
  version: v1.7.0
  spec: {tls: {issuer: cert-manager}}
  labels: {opensearch-demo.tenant-ca: {internal.cozystack.io/tenant-ca: "true"}}
  secrets: {opensearch-demo.tenant-ca: {ca.crt: PEM}, opensearch-demo-credentials: {username: admin, password: hush-1, uri: "https://hush"}}
  services: {opensearch-demo: {}}
  want:
    ca_certificate: PEM
    credentials: *search-admin
    endpoints: {host: opensearch-demo.tenant-acme.svc.cozy.local, port: 9200, dashboards_host: null, dashboards_port: null}
