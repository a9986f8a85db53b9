kind: TCPBalancer
workloads: true
# HAProxy does not start with a whitelist that is used and not defined.
hangsWhen: and .Spec.whitelistHTTP (not .Spec.whitelist)
fails:
  - when: and (.AtLeast "v1.6.5") .Spec.whitelistHTTP (not .Spec.whitelist)
    message: whitelistHTTP needs a whitelist
objects:
  - {service: "{{.Release}}-haproxy", ports: "http:80 https:443 kubernetes:6443 talos:50000", loadBalancer: .Spec.external}
