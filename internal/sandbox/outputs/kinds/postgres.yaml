kind: Postgres
workloads: true
objects:
  - {secret: "{{.Release}}-credentials", when: .Spec.users, exposed: true, readableBy: use, entries: [{each: users, data: {"{{.Key}}": "{{.UserPassword}}"}}]}
  - {secret: "{{.Release}}-ca", data: {ca.crt: "{{pem.CA}}"}}
  - {service: "{{.Release}}-rw", ports: "postgres:5432"}
  - {service: "{{.Release}}-ro", ports: "postgres:5432"}
  - {service: "{{.Release}}-r", ports: "postgres:5432"}
  - {service: "{{.Release}}-external-write", when: .Spec.external, ports: "postgres:5432", loadBalancer: "true"}
