kind: Qdrant
workloads: true
inner: true
# A StatefulSet refuses another claim template.
hangsWhen: ne (print .First.size) (print .Spec.size)
objects:
  - {secret: "{{.Release}}-apikey", exposed: true, data: {api-key: '{{.Password "key"}}'}}
  - secret: "{{.Release}}-ca"
    when: &tlsIsOn or .Spec.tls.enabled (and .Spec.external (ne (print .Spec.tls.enabled) "false"))
    data: &tls {ca.crt: "{{pem.CA}}", tls.crt: "{{pem.Certificate}}", tls.key: "{{pem.Key}}"}
  - {secret: "{{.Release}}-tls", when: *tlsIsOn, data: *tls}
  - {service: "{{.Release}}", ports: "http:6333 grpc:6334", loadBalancer: .Spec.external}
  - {service: "{{.Release}}-headless", ports: "http:6333 grpc:6334", headless: true}
  - {secret: "{{.Release}}.tenant-ca", when: 'and (.AtLeast "v1.7.0") (or .Spec.tls.enabled (and .Spec.external (ne (print .Spec.tls.enabled) "false")))', exposed: true, data: {ca.crt: "{{pem.CA}}"}}
