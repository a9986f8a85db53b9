- kind: Bucket
  about: no users
  objects:
    networking.k8s.io/v1/ingresses/bucket-demo-ui: {spec: {rules: [{host: bucket-demo.example.org}]}}
  want: {url: "https://bucket-demo.example.org"}
- kind: Bucket
  about: behind a Gateway
  objects:
    core.cozystack.io/v1alpha1/tenantnamespaces/tenant-acme: {metadata: {labels: {namespace.cozystack.io/host: acme.example.org}}}
  want: {url: "https://bucket-demo.acme.example.org"}
- kind: Bucket
  about: a tenant gets no region
  labels: &labels
    bucket-demo-app-credentials: {apps.cozystack.io/user-secret: "true"}
    bucket-demo-viewer-credentials: {apps.cozystack.io/user-secret: "true"}
    bucket-demo-admin-credentials: {apps.cozystack.io/user-secret: "true"}
  spec: {users: {app: {}, viewer: {readonly: true}}}
  secrets:
    bucket-demo-app-credentials: &app-keys {accessKey: A1, secretKey: hush-1, endpoint: s3.example.org, bucketName: bucket-7f}
    bucket-demo-viewer-credentials: {accessKey: A2, secretKey: hush-2, endpoint: s3.example.org, bucketName: bucket-7f}
  want:
    credentials:
      app: {bucket_name: bucket-7f, endpoint: "https://s3.example.org", region: null, access_key: A1, secret_key: hush-1}
      viewer: {bucket_name: bucket-7f, endpoint: "https://s3.example.org", region: null, access_key: A2, secret_key: hush-2}
    bucket_name: bucket-7f
    endpoint: https://s3.example.org
  pending: [url]
- kind: Bucket
  about: an admin gets the region, and needs no copy of the keys
  labels: *labels
  spec: {users: {app: {}}}
  objects:
    # {"spec":{"bucketName":"bucket-7f","secretS3":{"endpoint":"https://s3.example.org","region":"eu-1","accessKeyID":"A1","accessSecretKey":"hush-1"}}}
    v1/secrets/bucket-demo-app: {data: {BucketInfo: eyJzcGVjIjp7ImJ1Y2tldE5hbWUiOiJidWNrZXQtN2YiLCJzZWNyZXRTMyI6eyJlbmRwb2ludCI6Imh0dHBzOi8vczMuZXhhbXBsZS5vcmciLCJyZWdpb24iOiJldS0xIiwiYWNjZXNzS2V5SUQiOiJBMSIsImFjY2Vzc1NlY3JldEtleSI6Imh1c2gtMSJ9fX0=}}
  want:
    credentials:
      app: {bucket_name: bucket-7f, endpoint: "https://s3.example.org", region: eu-1, access_key: A1, secret_key: hush-1}
    bucket_name: bucket-7f
    endpoint: https://s3.example.org
  pending: [url]
- kind: Bucket
  about: one user's keys lag
  labels: *labels
  spec: {users: {app: {}, admin: {}}}
  objects: {core.cozystack.io/v1alpha1/tenantsecrets/bucket-demo-app-credentials: {}}
  secrets: {bucket-demo-app-credentials: *app-keys}
  want:
    credentials:
      app: {bucket_name: bucket-7f, endpoint: "https://s3.example.org", region: null, access_key: A1, secret_key: hush-1}
      admin: null
    bucket_name: bucket-7f
    endpoint: https://s3.example.org
  pending: [credentials, url]
