kind: OpenSearch
workloads: true
objects:
  - secret: "{{.Release}}-credentials"
    exposed: true
    data:
      username: admin
      password: '{{.Password "/admin"}}'
      host: '{{.ServiceHost ""}}'
      port: "9200"
      uri: 'https://admin:{{.Password "/admin"}}@{{.ServiceHost ""}}:9200'
    entries:
      - when: .Spec.dashboards.enabled
        data:
          dashboards-host: '{{.ServiceHost "-dashboards"}}'
          dashboards-port: "5601"
          dashboards-uri: 'https://admin:{{.Password "/admin"}}@{{.ServiceHost "-dashboards"}}:5601'
  - secret: "{{.Release}}-user-{{.Key}}"
    each: users
    data:
      username: "{{.Key}}"
      password: "{{.UserPassword}}"
      roles: "{{range $i, $role := .Item.roles}}{{if $i}},{{end}}{{$role}}{{end}}"
  - {service: "{{.Release}}", ports: "http:9200"}
  - {service: "{{.Release}}-external", when: .Spec.external, ports: "https:9200", loadBalancer: "true"}
  - {service: "{{.Release}}-dashboards", when: .Spec.dashboards.enabled, ports: "http:5601"}
  - service: "{{.Release}}-dashboards-external"
    when: and .Spec.external .Spec.dashboards.enabled
    ports: "https:5601"
    loadBalancer: "true"
  - {secret: "{{.Release}}.tenant-ca", when: 'and (.AtLeast "v1.7.0") (eq (print .Spec.tls.issuer) "cert-manager")', exposed: true, data: {ca.crt: "{{pem.CA}}"}}
