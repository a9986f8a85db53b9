kind: MongoDB
workloads: true
objects:
  # Before v1.6.4 the chart copies the password from the operator's Secret, which the first install does not find.
  - secret: "{{.Release}}-credentials"
    exposed: true
    data:
      username: databaseAdmin
      password: '{{if or (gt .Revision 1) (.AtLeast "v1.6.4" "v1.7.0")}}{{.Password "/admin"}}{{end}}'
      host: '{{.ServiceHost (or (and .Spec.sharding "-mongos") "-rs0")}}'
      port: "27017"
      uri: >-
        {{if or (gt .Revision 1) (.AtLeast "v1.6.4" "v1.7.0")}}mongodb://databaseAdmin:{{.Password "/admin"}}@
        {{- .ServiceHost (or (and .Spec.sharding "-mongos") "-rs0")}}:27017/admin
        {{- if not .Spec.sharding}}?replicaSet=rs0{{end}}{{end}}
  - {secret: "{{.Release}}-user-{{.Key}}", each: users, data: {password: "{{.UserPassword}}"}}
  - {service: "{{.Release}}-rs0", when: not .Spec.sharding, ports: "mongodb:27017", headless: true}
  - {service: "{{.Release}}-mongos", when: .Spec.sharding, ports: "mongos:27017"}
  - {service: "{{.Release}}-external", when: and .Spec.external .Spec.sharding, ports: "mongodb:27017", loadBalancer: "true"}
  - {secret: "{{.Release}}.tenant-ca", when: '.AtLeast "v1.7.0"', exposed: true, data: {ca.crt: "{{pem.CA}}"}}
