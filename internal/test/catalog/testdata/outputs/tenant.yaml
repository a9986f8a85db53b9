- kind: Tenant
  about: just created
  status: {namespace: tenant-acme-demo}
  want: {status_namespace: tenant-acme-demo}
  pending: [version]
- kind: Tenant
  about: installed
  status: {namespace: tenant-acme-demo, version: 1.2.3}
  want: {status_namespace: tenant-acme-demo, version: 1.2.3}

# The IDs are those that `helm template` gives for the chart of v1.6.2.
