kind: NATS
workloads: true
inner: true
# A StatefulSet refuses another claim template.
hangsWhen: and .First.jetstream.enabled .Spec.jetstream.enabled (ne (print .First.jetstream.size) (print .Spec.jetstream.size))
objects:
  - {secret: "{{.Release}}-credentials", when: .Spec.users, exposed: true, entries: [{each: users, data: {"{{.Key}}": "{{.UserPassword}}"}}]}
  - secret: "{{.Release}}-ca"
    when: &tlsIsOn or .Spec.tls.enabled (and .Spec.external (ne (print .Spec.tls.enabled) "false"))
    data: &tls {ca.crt: "{{pem.CA}}", tls.crt: "{{pem.Certificate}}", tls.key: "{{pem.Key}}"}
  - {secret: "{{.Release}}-tls", when: *tlsIsOn, data: *tls}
  - {service: "{{.Release}}", ports: "nats:4222", loadBalancer: .Spec.external}
  - {secret: "{{.Release}}.tenant-ca", when: 'and (.AtLeast "v1.7.0") (or .Spec.tls.enabled (and .Spec.external (ne (print .Spec.tls.enabled) "false")))', exposed: true, data: {ca.crt: "{{pem.CA}}"}}
