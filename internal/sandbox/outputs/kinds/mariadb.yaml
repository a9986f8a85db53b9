kind: MariaDB
workloads: true
objects:
  - secret: "{{.Release}}-credentials"
    exposed: true
    data: {root: '{{.Password "root"}}'}
    entries: [{each: users, data: {"{{.Key}}": '{{if .AtLeast "v1.7.0"}}{{.Password .Key}}{{else}}{{.UserPassword}}{{end}}'}}]
  - {secret: "{{.Release}}.tenant-ca", when: '.AtLeast "v1.7.0"', exposed: true, data: {ca.crt: "{{pem.CA}}"}}
  - {service: "{{.Release}}", ports: "mariadb:3306", loadBalancer: and .Spec.external (eq .Spec.replicas 1.0)}
  - {service: "{{.Release}}-primary", when: gt .Spec.replicas 1.0, ports: "mariadb:3306", loadBalancer: .Spec.external}
  - {service: "{{.Release}}-secondary", when: gt .Spec.replicas 1.0, ports: "mariadb:3306"}
