- kind: Kafka
  about: external
  spec: {external: true}
  secrets: {kafka-demo-cluster-ca-cert: {ca.crt: CA}}
  services: {kafka-demo-kafka-bootstrap: {}, kafka-demo-kafka-external-bootstrap: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    endpoints: {host: kafka-demo-kafka-bootstrap.tenant-acme.svc.cozy.local, port: 9092, tls_port: 9093}
    ca_certificate: CA
    external_address: 192.0.2.10
