- kind: Kubernetes
  about: before the control plane is up
  pending: [kubeconfig, credentials, url]
- kind: Kubernetes
  about: up
  secrets:
    kubernetes-demo-admin-kubeconfig: &admin-kubeconfig
      admin.conf: another
      # The data are "CA", "CERTIFICATE" and "hush-key".
      super-admin.conf: &kubeconfig |
        clusters:
        - name: demo
          cluster: {server: "https://demo.example.org:443", certificate-authority-data: Q0E=}
        users:
        - name: hush
          user: {client-certificate-data: Q0VSVElGSUNBVEU=, client-key-data: aHVzaC1rZXk=}
  objects:
    networking.k8s.io/v1/ingresses/kubernetes-demo: {spec: {rules: [{host: demo.example.org}]}}
  want:
    url: https://demo.example.org
    kubeconfig: *kubeconfig
    credentials: &parts {host: "https://demo.example.org:443", cluster_ca_certificate: CA, client_certificate: CERTIFICATE, client_key: hush-key}
- kind: Kubernetes
  about: OIDC with a placeholder
  spec: {oidc: {mode: System}}
  secrets:
    kubernetes-demo-admin-kubeconfig: *admin-kubeconfig
    kubernetes-demo-oidc-kubeconfig: {kubeconfig: "# later"}
  want: {kubeconfig: *kubeconfig, credentials: *parts}
  pending: [oidc_kubeconfig, url]
- kind: Kubernetes
  about: OIDC
  spec: {oidc: {mode: System}}
  secrets:
    kubernetes-demo-admin-kubeconfig: *admin-kubeconfig
    kubernetes-demo-oidc-kubeconfig: {kubeconfig: "certificate-authority-data: hush"}
  want: {kubeconfig: *kubeconfig, credentials: *parts, oidc_kubeconfig: "certificate-authority-data: hush"}
  pending: [url]
