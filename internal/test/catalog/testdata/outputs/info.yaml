- kind: Info
  about: a platform with OIDC
  secrets:
    tenant-acme: {token: hush-1, ca.crt: CA, namespace: tenant-acme}
    kubeconfig-tenant-acme: {kubeconfig: hush-2}
  want:
    credentials: {token: hush-1, cluster_ca_certificate: CA}
    kubeconfig: hush-2
