kind: Kafka
workloads: true
objects:
  - {secret: "{{.Release}}-cluster-ca-cert", exposed: true, outlives: true, data: &ca {ca.crt: "{{pem.CA}}"}}
  - {secret: "{{.Release}}-clients-ca-cert", exposed: true, outlives: true, data: *ca}
  - {service: "{{.Release}}-kafka-bootstrap", ports: "tcp-replication:9091 tcp-clients:9092 tcp-clientstls:9093"}
  - {service: "{{.Release}}-kafka-external-bootstrap", when: .Spec.external, ports: "tcp-external:9094", loadBalancer: "true"}
