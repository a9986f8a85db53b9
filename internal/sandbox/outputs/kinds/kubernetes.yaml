kind: Kubernetes
workloads: true
objects:
  - secret: "{{.Release}}-admin-kubeconfig"
    exposed: true
    outlives: true
    readableBy: use
    data:
      admin.conf: '{{.Kubeconfig "kubernetes-admin" (print "https://" .PublicHost ":443")}}'
      super-admin.conf: '{{.Kubeconfig "kubernetes-super-admin" (print "https://" .PublicHost ":443")}}'
      admin.svc: '{{.Kubeconfig "kubernetes-admin" (print "https://" .Release "." .Namespace ".svc:6443")}}'
      super-admin.svc: '{{.Kubeconfig "kubernetes-super-admin" (print "https://" .Release "." .Namespace ".svc:6443")}}'
  - secret: "{{.Release}}-oidc-kubeconfig"
    when: eq (print .Spec.oidc.mode) "System"
    exposed: true
    data: {kubeconfig: "{{.OIDCKubeconfig}}"}
  - {service: "{{.Release}}", ports: "kube-apiserver:6443"}
  - service: "{{.Release}}-ingress-nginx"
    when: and (eq (print .Spec.addons.ingressNginx.exposeMethod) "Proxied") .Spec.addons.ingressNginx.hosts
    ports: "http:80 https:443"
  - {ingress: "{{.Release}}", host: "{{.PublicHost}}"}
