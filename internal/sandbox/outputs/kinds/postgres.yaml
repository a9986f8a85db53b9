kind: Postgres
workloads: true
fails:
  - when: and .Spec.bootstrap.enabled .Spec.backup.useSystemBucket (not (.AtLeast "v1.6.3" "v1.7.0"))
    message: bootstrap.enabled cannot be combined with backup.useSystemBucket
objects:
  # From v1.7 the chart ignores a configured password, and keeps the one in use.
  - secret: "{{.Release}}-credentials"
    when: .Spec.users
    exposed: true
    readableBy: use
    entries: [{each: users, data: {"{{.Key}}": '{{if .AtLeast "v1.7.0"}}{{.Password .Key}}{{else}}{{.UserPassword}}{{end}}'}}]
  - {secret: "{{.Release}}.tenant-ca", when: '.AtLeast "v1.7.0"', exposed: true, data: {ca.crt: "{{pem.CA}}"}}
  - {secret: "{{.Release}}-ca", data: {ca.crt: "{{pem.CA}}"}}
  - {service: "{{.Release}}-rw", ports: "postgres:5432"}
  - {service: "{{.Release}}-ro", ports: "postgres:5432"}
  - {service: "{{.Release}}-r", ports: "postgres:5432"}
  - {service: "{{.Release}}-external-write", when: .Spec.external, ports: "postgres:5432", loadBalancer: "true"}
