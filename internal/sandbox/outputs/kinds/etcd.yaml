kind: Etcd
workloads: true
objects:
  - secret: etcd-client-tls
    data: &tls {ca.crt: "{{pem.CA}}", tls.crt: "{{pem.Certificate}}", tls.key: "{{pem.Key}}"}
  - {secret: etcd-ca-tls, data: *tls}
  - {service: etcd, ports: "client:2379"}
