kind: Info
objects:
  - secret: "kubeconfig-{{.Namespace}}"
    exposed: true
    data:
      kubeconfig: "{{.OIDCKubeconfig}}"
  - secret: "{{.Namespace}}"
    exposed: true
    data: {token: '{{.Password "token"}}', ca.crt: "{{pem.CA}}", namespace: "{{.Namespace}}"}
