kind: RabbitMQ
workloads: true
objects:
  - secret: "{{.Release}}-default-user"
    exposed: true
    outlives: true
    data: {username: "default_user_{{hash 12 .Release}}", password: '{{.Password "/default"}}'}
  - secret: "{{.Release}}-{{kebab .Key}}-credentials"
    each: users
    exposed: true
    data: {username: "{{.Key}}", password: "{{.UserPassword}}"}
  - service: "{{.Release}}"
    ports: >-
      {{if not (and .Spec.tls.enabled .Spec.tls.disableNonTLSListeners)}}amqp:5672 management:15672{{end}}
      {{if .Spec.tls.enabled}}amqps:5671 management-tls:15671{{end}}
    loadBalancer: .Spec.external
  - {secret: "{{.Release}}.tenant-ca", when: 'and (.AtLeast "v1.7.0") .Spec.tls.enabled', exposed: true, data: {ca.crt: "{{pem.CA}}"}}
