kind: ClickHouse
workloads: true
objects:
  - secret: "{{.Release}}-credentials"
    exposed: true
    data: {backup: '{{.Password "/backup"}}'}
    entries:
      - {each: users, data: {"{{.Key}}": "{{.UserPassword}}"}}
  - {service: "chendpoint-{{.Release}}", ports: "http:8123 tcp:9000"}
