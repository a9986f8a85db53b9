# yaml-language-server: $schema=overrides.schema.json
kind: Kafka
description: An Apache Kafka cluster with its topics. It runs with ZooKeeper up to Cozystack v1.6, and with KRaft controllers from v1.7.
fields:
  version: Release series of Kafka. It cannot be lowered later.
  kafka.controllerStorageSize: Capacity of each KRaft controller's volume, which holds the cluster's metadata.
  external: Whether load balancers make the brokers reachable from outside the cluster, on port 9094. The chart of v1.6.2 sets up no authentication, so whoever reaches that port can read and write every topic.
  tls: Encryption of the external listener. Inside the cluster there is always a plain port and a TLS port.
  tls.enabled:
    description: Whether the external listener uses TLS. Unset follows `external`.
  kafka: The brokers.
  kafka.replicas: Number of brokers. The operator removes a broker only once it holds no partition.
  kafka.storageClass: Storage class of the brokers' volumes, and in v1.6.2 of ZooKeeper's too. Empty means the cluster's default class.
  zookeeper:
    description: The ZooKeeper ensemble that holds the cluster's metadata.
    replacedBy: Remove it. KRaft controllers hold the metadata, on volumes of `kafka.controller_storage_size`.
  zookeeper.storageClass: Storage class for ZooKeeper's volumes. The chart of v1.6.2 uses `kafka.storage_class` instead.
  topics: Topics to create. Removing or renaming one deletes its messages.
  topics.*.name: Name of the topic.
  topics.*.partitions: Number of partitions, which can only go up.
  topics.*.replicas: Number of brokers that hold each partition. It cannot change later.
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
    title: A topic of {object} will be deleted with its messages
    on: update
    each: topics
    let:
      - name: gone
        value: oldSelf.map(t, t.name).filter(n, !self.exists(t, t.name == n))
    require: size(gone) == 0
    message: Removing or renaming one of topics deletes it with its messages.
    detail: "'Deleted: ' + gone.join(', ') + '.'"
  - id: fewer-partitions
    title: The topic would keep its partitions
    on: update
    refuse: true
    each: topics.*
    let: &topicsBefore
      - {name: before, value: "old.topics.transformMapEntry(i, topic, {topic.name: topic})"}
    require: "!(self.name in before) || !isSet(self.?partitions) || self.partitions >= before[self.name].partitions"
    at: partitions
    message: Kafka cannot lower the partitions of a topic. Keep the number, or add a topic under a new name.
    notInPlace: A topic's `partitions` can only go up.
  - id: topic-replicas-change
    title: The topic would keep its replicas
    on: update
    refuse: true
    each: topics.*
    let: *topicsBefore
    require: "!isSet(self.?replicas) || !isSet(before[?self.name].?replicas) || self.replicas == before[self.name].replicas"
    at: replicas
    message: >-
      The operator changes the replicas of a topic only through Cruise Control, which the chart does not install, and
      the topic would turn not ready. Keep the number, or add a topic under a new name.
    notInPlace: A topic's `replicas` cannot change. Add a topic under a new name.
  - id: topic-name-format
    title: Kafka refuses this topic name
    each: topics.*.name
    require: self.matches(r'^[\w.-]{1,249}$')
    message: The name of a topic has up to 249 letters, digits, dots, dashes and underscores. Rename the topic.
    refusedBy: Kafka
  - id: fewer-brokers
    title: Brokers of {object} may not be removed
    on: update
    each: kafka.replicas
    require: self >= oldSelf
    message: >-
      The operator ignores a lower kafka.replicas while the last brokers hold any partition, those of Kafka's internal
      topics included. Reassign their partitions first.
    notInPlace: A lower `kafka.replicas` takes effect only once you have moved all partitions off the last brokers.
  - id: fewer-zookeepers
    title: ZooKeeper volumes of {object} will be deleted
    on: update
    each: zookeeper.replicas
    require: self >= oldSelf || cluster.atLeast('v1.7.0')
    message: Lowering zookeeper.replicas deletes the volumes of the removed members. The others keep the metadata.
  - {use: volume-size, each: kafka.size}
  - {use: volume-size, each: zookeeper.size}
  - id: topic-needs-brokers
    title: The topic will not be created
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
    when: spec.external || !cluster.atLeast('v1.7.0')
    let:
      - {name: longest, value: "spec.external ? 63 - size('-kafka-external-bootstrap') : 63 - size('-zookeeper-client')"}
      - {name: why, value: "'The operator names Services and pods after it, which may have 63 characters.'"}
  - id: name-over-limit
    title: The API server refuses this name
    on: create
    require: size(name) <= 44 || size(release) > 53 || !cluster.atLeast('v1.7.0')
    subject: name
    message: The operator names pods after name, so it may have at most 44 characters. Shorten it.
    refusedBy: the API server
  - id: volumes-outlive
    title: The volumes of {object} will stay
    on: destroy
    require: "!cluster.atLeast('v1.7.0')"
    message: >-
      From Cozystack v1.7 a destroy keeps Kafka's volumes. They still count against the quota, and a new Kafka of the
      same name crashes on them. Ask a cluster administrator to delete the claims, or give the next Kafka another name.
    detail: "'The claims have the label strimzi.io/cluster=' + release + '.'"
    notInPlace: From Cozystack v1.7, a replacement under the same `name` crashes on the volumes that the destroy leaves behind.
  - {use: version, each: version}
  - {use: volume-size, each: kafka.controllerStorageSize}
  - {use: needed, each: [kafka, tls]}
  - {use: needed, each: zookeeper, when: "!cluster.atLeast('v1.7.0')"}
  - {use: unquoted, each: kafka.storageClass}
  - {use: quota, each: kafka}
  - {use: quota, each: zookeeper, when: "!cluster.atLeast('v1.7.0')"}
