kind: Harbor
workloads: true
inner: true
# An upgrade copies the class of the scanner's volume into a claim template that had none.
# Its size is in that template too.
hangsWhen: >-
  and (gt .Revision 1) .First.trivy.enabled .Spec.trivy.enabled
  (or (not .First.storageClass) (ne (print .First.trivy.size) (print .Spec.trivy.size)))
objects:
  - secret: "{{.Release}}-credentials"
    exposed: true
    data:
      admin-password: '{{.Password "admin"}}'
      redis-password: '{{.Password "redis"}}'
      url: "https://{{.PublicHost}}"
  - {service: "{{.Release}}", ports: "http:80"}
  - {ingress: "{{.Release}}-ingress", host: "{{.PublicHost}}"}
