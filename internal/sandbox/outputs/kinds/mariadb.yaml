kind: MariaDB
workloads: true
objects:
  - secret: "{{.Release}}-credentials"
    exposed: true
    data: {root: '{{.Password "root"}}'}
    entries: [{each: users, data: {"{{.Key}}": "{{.UserPassword}}"}}]
  - {service: "{{.Release}}", ports: "mariadb:3306", loadBalancer: and .Spec.external (eq .Spec.replicas 1.0)}
  - {service: "{{.Release}}-primary", when: gt .Spec.replicas 1.0, ports: "mariadb:3306", loadBalancer: .Spec.external}
  - {service: "{{.Release}}-secondary", when: gt .Spec.replicas 1.0, ports: "mariadb:3306"}
