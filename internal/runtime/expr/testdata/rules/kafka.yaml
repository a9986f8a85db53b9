Kafka:
  - old: {topics: [{name: a, partitions: 2}, {name: b, partitions: 1}]}
    spec: {topics: [{name: b, partitions: 1}, {name: a, partitions: 3}, {name: c, partitions: 1}]}
  - old: {topics: [{name: a, partitions: 1}, {name: b, partitions: 2}]}
    spec: {topics: [{name: b, partitions: 1}]}
    breaks: [fewer-partitions, topic-removed]
    says: "Deleted: a."
  - {old: {topics: [{name: a, partitions: 1}]}, breaks: [topic-removed]}
  - {old: {}, spec: {kafka: {replicas: 1, size: 1Gi}, zookeeper: {replicas: 1, size: 1Gi}}, breaks: [fewer-brokers, fewer-zookeepers, volume-shrinks]}
  - {spec: {topics: [{name: orderEvents, replicas: 3}, {name: app.log_1, replicas: 1}]}}
  - {spec: {topics: [{name: a, replicas: 4}]}, breaks: [topic-needs-brokers]}
  - {spec: {topics: [{name: a_, replicas: 1}]}, breaks: [object-name-format]}
  - {spec: {topics: [{name: orderEvents, replicas: 1}, {name: order_events, replicas: 1}]}, breaks: [object-name-collision]}
  - {name: a234567890123456789012345678901234567890}
  - {name: a2345678901234567890123456789012345678901, breaks: [name-likely-too-long], says: at most 40}
  - {name: a2345678901234567890123456789012, spec: {external: true}}
  - {name: a23456789012345678901234567890123, spec: {external: true}, breaks: [name-likely-too-long], says: at most 32}
  - {old: {topics: [{name: a, replicas: 2}, {name: b, replicas: 3}]}, spec: {topics: [{name: b, replicas: 3}, {name: a, replicas: 2}]}}
  - {old: {topics: [{name: a, replicas: 2}]}, spec: {topics: [{name: a, replicas: 3}]}, breaks: [topic-replicas-change]}
  - {spec: {topics: [{name: order events, replicas: 1}]}, breaks: [topic-name-format]}
  - {release: v1.7, name: a2345678901234567890123456789012345678901234}
  - {release: v1.7, name: a23456789012345678901234567890123456789012345, breaks: [name-over-limit]}
  - {release: v1.7, old: {zookeeper: {replicas: 3}}, spec: {zookeeper: {replicas: 1}}}
  - {release: v1.7, old: {}, spec: {version: v3.8, kafka: {controllerStorageSize: 1Gi}}, breaks: [version-downgrade, volume-shrinks]}
  - {destroy: true}
  - {release: v1.7, destroy: true, breaks: [volumes-outlive], says: strimzi.io/cluster=kafka-demo}
  - {lists: &quota {workloadmonitors: [], resourcequotas: [{metadata: {name: tenant-quota}, status: {hard: {requests.storage: 40Gi}, used: {requests.storage: "0"}}}]}}
  - {spec: {zookeeper: {size: 20Gi}}, lists: *quota, breaks: [quota-too-small]}
  - {release: v1.7, spec: {zookeeper: {replicas: 3, size: 20Gi}}, lists: *quota}
  - {old: {}, spec: {zookeeper: {size: 20Gi}}, lists: *quota, breaks: [quota-too-small-to-grow]}
