# yaml-language-server: $schema=overrides.schema.json
kind: Kafka
description: An Apache Kafka cluster with its ZooKeeper and its topics.
fields:
  external: Whether load balancers make the brokers reachable from outside the cluster, on port 9094.
  tls: Encryption of the external listener. Inside the cluster there is always a plain port and a TLS port.
  tls.enabled:
    description: Whether the external listener uses TLS. Unset follows `external`.
  kafka: The brokers.
  kafka.replicas: Number of brokers. Lowering it deletes the volumes of those that go.
  kafka.storageClass: Storage class of the brokers' volumes, and in v1.6.2 of ZooKeeper's too. Empty means the cluster's default class.
  zookeeper: The ZooKeeper ensemble that holds the cluster's metadata.
  zookeeper.storageClass: Storage class for ZooKeeper's volumes. The chart of v1.6.2 uses `kafka.storage_class` instead.
  topics: Topics to create. Removing or renaming one deletes its messages.
  topics.*.name: Name of the topic.
  topics.*.partitions: Number of partitions, which can only go up.
  topics.*.replicas: Number of brokers that hold each partition.
  topics.*.config:
    description: Topic settings under Kafka's own names, such as `retention.ms`.
    fill: {}
    reason: The chart's schema requires the key and has no default for it.
outputs:
  endpoints:
    description: Bootstrap address inside the cluster. `port` is unencrypted.
    type: object({host = string, port = number, tls_port = number})
    value: |
      {'host': cluster.host(cluster.service(release + '-kafka-bootstrap').metadata.name), 'port': 9092, 'tls_port': 9093}
  ca_certificate:
    description: PEM certificate of the CA that signs the brokers' certificates.
    type: string
    value: cluster.secret(release + '-cluster-ca-cert')['ca.crt']
  external_address:
    description: Address of the bootstrap load balancer, which listens on port 9094. Null unless `external` is set.
    type: string
    when: isSet(spec.external)
    value: |
      cel.bind(ingress, cluster.service(release + '-kafka-external-bootstrap').status.loadBalancer.ingress[0],
        has(ingress.ip) ? ingress.ip : ingress.hostname)
    changesWith: [external]
rules:
  - id: topic-removed
    on: update
    each: topics
    let:
      - name: gone
        value: oldSelf.map(t, t.name).filter(n, !self.exists(t, t.name == n))
    require: size(gone) == 0
    message: Removing or renaming one of topics deletes it with its messages.
    detail: "'These go: ' + gone.join(', ') + '.'"
  - id: fewer-partitions
    on: update
    each: topics.*
    require: old.topics.all(before, before.name != self.name || self.partitions >= before.partitions)
    at: partitions
    message: Kafka cannot lower the partitions of a topic. Keep the number, or add a topic under a new name.
  - id: fewer-brokers
    on: update
    each: kafka.replicas
    require: self >= oldSelf
    message: Lowering kafka.replicas deletes the volumes of the brokers that go. Move their partitions first.
  - id: fewer-zookeepers
    on: update
    each: zookeeper.replicas
    require: self >= oldSelf
    message: Lowering zookeeper.replicas deletes the volumes of the members that go.
  - {use: volume-size, each: kafka.size}
  - {use: volume-size, each: zookeeper.size}
  - id: topic-needs-brokers
    each: topics.*
    require: self.replicas <= spec.kafka.replicas
    at: replicas
    message: A topic cannot have more replicas than there are brokers. Lower them, or raise kafka.replicas.
    warn: true
  - use: object-names
    each: topics
    let:
      - {name: objectNames, value: "self.map(topic, release + '-' + kebabCase(topic.name))"}
      - {name: longest, value: "253"}
  - use: name-likely-too-long
    let:
      - {name: longest, value: "spec.external ? 63 - size('-kafka-external-bootstrap') : 63 - size('-zookeeper-client')"}
      - {name: why, value: "'The operator names Services and pods after it, which may have 63 characters.'"}
  - {use: needed, each: [kafka, tls, zookeeper]}
  - {use: unquoted, each: kafka.storageClass}
