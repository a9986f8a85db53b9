kind: Info
objects:
  - secret: "kubeconfig-{{.Namespace}}"
    exposed: true
    data:
      kubeconfig: "{{.OIDCKubeconfig}}"
  # The sandbox has OIDC, with which v1.6.6 issues no token. No changelog of v1.7 says the same.
  - secret: "{{.Namespace}}"
    when: or (not (.AtLeast "v1.6.6")) (.AtLeast "v1.7.0")
    exposed: true
    data: {token: '{{.Password "token"}}', ca.crt: "{{pem.CA}}", namespace: "{{.Namespace}}"}
