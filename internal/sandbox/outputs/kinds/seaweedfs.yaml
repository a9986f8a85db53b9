kind: SeaweedFS
workloads: true
inner: true
objects:
  - {service: seaweedfs-s3, ports: "swfs-s3:8333", when: &server ne (print .Spec.topology) "Client"}
  - {ingress: ingress-seaweedfs-s3, host: '{{or .Spec.host (print "s3." .Host)}}', when: *server}
