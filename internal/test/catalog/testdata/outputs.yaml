# Each entry is an application named demo in tenant-acme, with the objects around it.
#
#   spec      as stored; the test adds the defaults
#   secrets   those that a tenant can read, decoded
#   services  by name
#   objects   by apiVersion/plural/name; any other is forbidden
#   want      the outputs that have a value; the others are null
#   pending   the outputs that are not there yet
#
# Every secret value holds the word "hush".

- kind: BootBox
  about: installed
  services: {bootbox: {}}
  want:
    endpoints: {host: bootbox.tenant-acme.svc.cozy.local, port: 80}

- kind: Bucket
  about: no users
- kind: Bucket
  about: a tenant gets no region
  spec: {users: {app: {}, viewer: {readonly: true}}}
  secrets:
    bucket-demo-app-credentials: &app-keys {accessKey: A1, secretKey: hush-1, endpoint: s3.example.org, bucketName: bucket-7f}
    bucket-demo-viewer-credentials: {accessKey: A2, secretKey: hush-2, endpoint: s3.example.org, bucketName: bucket-7f}
  want:
    credentials:
      app: {bucket_name: bucket-7f, endpoint: "https://s3.example.org", region: null, access_key: A1, secret_key: hush-1}
      viewer: {bucket_name: bucket-7f, endpoint: "https://s3.example.org", region: null, access_key: A2, secret_key: hush-2}
- kind: Bucket
  about: an admin gets the region, and needs no copy of the keys
  spec: {users: {app: {}}}
  objects:
    # {"spec":{"bucketName":"bucket-7f","secretS3":{"endpoint":"https://s3.example.org","region":"eu-1","accessKeyID":"A1","accessSecretKey":"hush-1"}}}
    v1/secrets/bucket-demo-app: {data: {BucketInfo: eyJzcGVjIjp7ImJ1Y2tldE5hbWUiOiJidWNrZXQtN2YiLCJzZWNyZXRTMyI6eyJlbmRwb2ludCI6Imh0dHBzOi8vczMuZXhhbXBsZS5vcmciLCJyZWdpb24iOiJldS0xIiwiYWNjZXNzS2V5SUQiOiJBMSIsImFjY2Vzc1NlY3JldEtleSI6Imh1c2gtMSJ9fX0=}}
  want:
    credentials:
      app: {bucket_name: bucket-7f, endpoint: "https://s3.example.org", region: eu-1, access_key: A1, secret_key: hush-1}
- kind: Bucket
  about: one user's keys lag
  spec: {users: {app: {}, viewer: {}}}
  secrets: {bucket-demo-app-credentials: *app-keys}
  want:
    credentials:
      app: {bucket_name: bucket-7f, endpoint: "https://s3.example.org", region: null, access_key: A1, secret_key: hush-1}
      viewer: null
  pending: [credentials]

- kind: ClickHouse
  about: with a user
  spec: {users: {app: {}}}
  secrets: {clickhouse-demo-credentials: {app: hush-1, backup: hush-2}}
  services: {chendpoint-clickhouse-demo: {}}
  want:
    credentials: {app: hush-1, backup: hush-2}
    endpoints: {host: chendpoint-clickhouse-demo.tenant-acme.svc.cozy.local, port: 9000, http_port: 8123}

- kind: Etcd
  about: installed
  services: {etcd: {}}
  want:
    endpoints: {host: etcd.tenant-acme.svc.cozy.local, port: 2379}

- kind: FoundationDB
  about: an admin
  objects: {v1/configmaps/foundationdb-demo-config: {data: {cluster-file: "demo:x1@10.0.0.5:4501"}}}
  want: {cluster_file: "demo:x1@10.0.0.5:4501"}

- kind: Harbor
  about: installed
  secrets: {harbor-demo-credentials: {admin-password: hush-1, redis-password: hush-2, url: "https://registry.example.org"}}
  want:
    credentials: {username: admin, password: hush-1}
    endpoints: {url: "https://registry.example.org"}

- kind: HTTPCache
  about: external
  spec: {external: true}
  services:
    http-cache-demo-haproxy: &balanced {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}
  want:
    address: {host: http-cache-demo-haproxy.tenant-acme.svc.cozy.local, port: 80}
    external_address: 192.0.2.10

- kind: Info
  about: a platform with OIDC
  secrets:
    tenant-acme: {token: hush-1, ca.crt: CA, namespace: tenant-acme}
    kubeconfig-tenant-acme: {kubeconfig: hush-2}
  want:
    credentials: {token: hush-1, cluster_ca_certificate: CA}
    kubeconfig: hush-2

- kind: Ingress
  about: behind a load balancer
  services: {acme-ingress-controller: *balanced}
  want:
    endpoints: &controller {host: acme-ingress-controller.tenant-acme.svc.cozy.local, http_port: 80, https_port: 443}
    external_address: 192.0.2.10
- kind: Ingress
  about: on the addresses of nodes
  services: {acme-ingress-controller: {spec: {externalIPs: [192.0.2.1, 192.0.2.2]}}}
  want: {endpoints: *controller, external_address: 192.0.2.1}

- kind: Kafka
  about: external
  spec: {external: true}
  secrets: {kafka-demo-cluster-ca-cert: {ca.crt: CA}}
  services: {kafka-demo-kafka-bootstrap: {}, kafka-demo-kafka-external-bootstrap: *balanced}
  want:
    endpoints: {host: kafka-demo-kafka-bootstrap.tenant-acme.svc.cozy.local, port: 9092, tls_port: 9093}
    ca_certificate: CA
    external_address: 192.0.2.10

- kind: Kubernetes
  about: before the control plane is up
  pending: [kubeconfig, credentials]
- kind: Kubernetes
  about: up
  secrets:
    kubernetes-demo-admin-kubeconfig: &admin-kubeconfig
      admin.conf: another
      # The data are "CA", "CERTIFICATE" and "hush-key".
      super-admin.conf: &kubeconfig |
        clusters:
        - name: demo
          cluster: {server: "https://demo.example.org:443", certificate-authority-data: Q0E=}
        users:
        - name: hush
          user: {client-certificate-data: Q0VSVElGSUNBVEU=, client-key-data: aHVzaC1rZXk=}
  want:
    kubeconfig: *kubeconfig
    credentials: &parts {host: "https://demo.example.org:443", cluster_ca_certificate: CA, client_certificate: CERTIFICATE, client_key: hush-key}
- kind: Kubernetes
  about: OIDC with a placeholder
  spec: {oidc: {mode: System}}
  secrets:
    kubernetes-demo-admin-kubeconfig: *admin-kubeconfig
    kubernetes-demo-oidc-kubeconfig: {kubeconfig: "# later"}
  want: {kubeconfig: *kubeconfig, credentials: *parts}
  pending: [oidc_kubeconfig]
- kind: Kubernetes
  about: OIDC
  spec: {oidc: {mode: System}}
  secrets:
    kubernetes-demo-admin-kubeconfig: *admin-kubeconfig
    kubernetes-demo-oidc-kubeconfig: {kubeconfig: "certificate-authority-data: hush"}
  want: {kubeconfig: *kubeconfig, credentials: *parts, oidc_kubeconfig: "certificate-authority-data: hush"}

- kind: MariaDB
  about: replicated
  spec: {replicas: 2, external: true, users: {app: {password: ""}, root: {password: hush-2}}}
  secrets: {mariadb-demo-credentials: {app: hush-1, root: hush-2}}
  services: {mariadb-demo: {}, mariadb-demo-primary: *balanced}
  want:
    credentials: {app: hush-1, root: hush-2}
    endpoints: {host: mariadb-demo-primary.tenant-acme.svc.cozy.local, read_host: mariadb-demo-secondary.tenant-acme.svc.cozy.local, port: 3306}
    external_address: 192.0.2.10
- kind: MariaDB
  about: alone
  spec: {replicas: 1, external: true}
  secrets: {mariadb-demo-credentials: {root: hush-2}}
  services: {mariadb-demo: *balanced}
  want:
    credentials: {root: hush-2}
    endpoints: {host: mariadb-demo.tenant-acme.svc.cozy.local, read_host: mariadb-demo.tenant-acme.svc.cozy.local, port: 3306}
    external_address: 192.0.2.10

- kind: MongoDB
  about: after the first install
  spec: {external: true}
  secrets: {mongodb-demo-credentials: {username: databaseAdmin, password: "", uri: ""}}
  services: {mongodb-demo-rs0: {}}
  want:
    endpoints: {host: mongodb-demo-rs0.tenant-acme.svc.cozy.local, port: 27017}
- kind: MongoDB
  about: sharded and upgraded
  spec: {external: true, sharding: true}
  secrets: {mongodb-demo-credentials: {username: databaseAdmin, password: hush-1, uri: "mongodb://hush", port: "27017"}}
  services: {mongodb-demo-mongos: {}, mongodb-demo-external: *balanced}
  want:
    credentials: {username: databaseAdmin, password: hush-1, uri: "mongodb://hush"}
    endpoints: {host: mongodb-demo-mongos.tenant-acme.svc.cozy.local, port: 27017}
    external_address: 192.0.2.10

- kind: Monitoring
  about: installed
  secrets: {grafana-admin-password: {user: admin, password: hush-1}}
  services: {grafana-service: {}, alerta: {}}
  want:
    credentials: {username: admin, password: hush-1}
    endpoints: {grafana_host: grafana-service.tenant-acme.svc.cozy.local, grafana_port: 3000, alerta_host: alerta.tenant-acme.svc.cozy.local, alerta_port: 80}

- kind: NATS
  about: no users
  services: {nats-demo: {}}
  want:
    endpoints: &nats {host: nats-demo.tenant-acme.svc.cozy.local, port: 4222}
- kind: NATS
  about: external with a user
  spec: {external: true, users: {app: {}}}
  secrets: {nats-demo-credentials: {app: hush-1}}
  services: {nats-demo: *balanced}
  want: {credentials: {app: hush-1}, endpoints: *nats, external_address: 192.0.2.10}

- kind: OpenBAO
  about: a load balancer with a name
  spec: {external: true}
  services: {openbao-demo: {status: {loadBalancer: {ingress: [{hostname: lb.example.org}]}}}}
  want:
    endpoints: {host: openbao-demo.tenant-acme.svc.cozy.local, port: 8200}
    external_address: lb.example.org

- kind: OpenSearch
  about: plain
  secrets: &search-secrets {opensearch-demo-credentials: {username: admin, password: hush-1, uri: "https://hush", port: "9200"}}
  services: {opensearch-demo: {}}
  want:
    credentials: &search-admin {username: admin, password: hush-1, uri: "https://hush"}
    endpoints: {host: opensearch-demo.tenant-acme.svc.cozy.local, port: 9200, dashboards_host: null, dashboards_port: null}
- kind: OpenSearch
  about: external with Dashboards
  spec: {external: true, dashboards: {enabled: true}}
  secrets: *search-secrets
  services: {opensearch-demo: {}, opensearch-demo-external: *balanced}
  want:
    credentials: *search-admin
    endpoints: {host: opensearch-demo.tenant-acme.svc.cozy.local, port: 9200, dashboards_host: opensearch-demo-dashboards.tenant-acme.svc.cozy.local, dashboards_port: 5601}
    external_address: 192.0.2.10

- kind: Postgres
  about: before the operator has run
  pending: [endpoints]
- kind: Postgres
  about: external, and a removed user lingers in the Secret
  spec: {external: true, users: {app: {}, report: {password: hush-2}}}
  secrets: {postgres-demo-credentials: {app: hush-1, report: hush-2, removed: hush-3}}
  services: {postgres-demo-rw: {}, postgres-demo-external-write: *balanced}
  want:
    credentials: {app: hush-1, report: hush-2}
    endpoints: &postgres {host: postgres-demo-rw.tenant-acme.svc.cozy.local, read_host: postgres-demo-ro.tenant-acme.svc.cozy.local, port: 5432}
    external_address: 192.0.2.10
- kind: Postgres
  about: a new user and the load balancer lag
  spec: {external: true, users: {app: {}, report: {}}}
  secrets: {postgres-demo-credentials: {app: hush-1}}
  services: {postgres-demo-rw: {}, postgres-demo-external-write: {status: {loadBalancer: {}}}}
  want: {endpoints: *postgres}
  pending: [credentials, external_address]

- kind: Qdrant
  about: external
  spec: {external: true}
  secrets: {qdrant-demo-apikey: {api-key: hush-1}}
  services: {qdrant-demo: *balanced}
  want:
    credentials: {api_key: hush-1}
    endpoints: {host: qdrant-demo.tenant-acme.svc.cozy.local, port: 6333, grpc_port: 6334}
    external_address: 192.0.2.10

- kind: RabbitMQ
  about: a user whose Secret has another name
  spec: {external: true, users: {app: {}, orderService: {}}}
  secrets:
    rabbitmq-demo-default-user: {username: default_user_x, password: hush-1}
    rabbitmq-demo-app-credentials: {username: app, password: hush-2}
    rabbitmq-demo-order-service-credentials: {username: orderService, password: hush-3}
  services: {rabbitmq-demo: *balanced}
  want:
    credentials: {app: hush-2, orderService: hush-3}
    admin_credentials: {username: default_user_x, password: hush-1}
    endpoints: {host: rabbitmq-demo.tenant-acme.svc.cozy.local, port: 5672, management_port: 15672}
    external_address: 192.0.2.10

- kind: Redis
  about: external
  spec: {external: true}
  secrets: {redis-demo-auth: {password: hush-1}}
  services: {rfrm-redis-demo: {}, redis-demo-external-lb: *balanced}
  want:
    credentials: {password: hush-1}
    endpoints: &redis
      host: rfrm-redis-demo.tenant-acme.svc.cozy.local
      read_host: rfrs-redis-demo.tenant-acme.svc.cozy.local
      port: 6379
      sentinel_host: rfs-redis-demo.tenant-acme.svc.cozy.local
      sentinel_port: 26379
    external_address: 192.0.2.10
- kind: Redis
  about: no password
  spec: {authEnabled: false}
  services: {rfrm-redis-demo: {}}
  want: {endpoints: *redis}

- kind: SeaweedFS
  about: a server
  services: {seaweedfs-s3: {}}
  want:
    endpoints: {host: seaweedfs-s3.tenant-acme.svc.cozy.local, port: 8333}
- kind: SeaweedFS
  about: a client
  spec: {topology: Client}

- kind: TCPBalancer
  about: external
  spec: {external: true}
  services: {tcp-balancer-demo-haproxy: *balanced}
  want:
    endpoints: {host: tcp-balancer-demo-haproxy.tenant-acme.svc.cozy.local, http_port: 80, https_port: 443}
    external_address: 192.0.2.10

- kind: Tenant
  about: just created
  status: {namespace: tenant-acme-demo}
  want: {status_namespace: tenant-acme-demo}
  pending: [version]
- kind: Tenant
  about: installed
  status: {namespace: tenant-acme-demo, version: 1.2.3}
  want: {status_namespace: tenant-acme-demo, version: 1.2.3}

# The IDs are those that `helm template` gives for the chart of v1.6.2.
- kind: VirtualPrivateCloud
  about: two subnets
  spec: {subnets: [{name: front, cidr: 10.0.1.0/24}, {name: back, cidr: 10.0.2.0/24}]}
  want:
    vpc_id: vpc-fcbc96
    subnet_ids: {front: subnet-e1bd4d21, back: subnet-83fbdb3f}
- kind: VirtualPrivateCloud
  about: no subnets
  want: {vpc_id: vpc-fcbc96, subnet_ids: {}}

- kind: VMInstance
  about: a tenant
  spec: {external: true}
  services: {vm-instance-demo: *balanced}
  want:
    endpoints: &machine {host: vm-instance-demo.tenant-acme.svc.cozy.local}
    external_address: 192.0.2.10
  pending: [ip_address, ip_addresses]
- kind: VMInstance
  about: an admin
  services: {vm-instance-demo: {}}
  objects:
    kubevirt.io/v1/virtualmachineinstances/vm-instance-demo:
      status: {interfaces: [{ipAddress: 10.244.0.7, ipAddresses: [10.244.0.7, "fd00::7"]}, {ipAddress: 10.0.1.2}]}
  want: {endpoints: *machine, ip_address: 10.244.0.7, ip_addresses: [10.244.0.7, "fd00::7"]}
- kind: VMInstance
  about: an interface with no list of addresses
  services: {vm-instance-demo: {}}
  objects:
    kubevirt.io/v1/virtualmachineinstances/vm-instance-demo: {status: {interfaces: [{ipAddress: 10.244.0.7}]}}
  want: {endpoints: *machine, ip_address: 10.244.0.7, ip_addresses: [10.244.0.7]}

- kind: VPN
  about: behind a load balancer
  spec: {users: {ann: {}}}
  secrets: {vpn-demo-urls: {ann: "ss://hush"}}
  services: {vpn-demo-vpn: *balanced}
  want:
    credentials: {ann: "ss://hush"}
    endpoints: &vpn {host: vpn-demo-vpn.tenant-acme.svc.cozy.local, port: 40000}
    external_address: 192.0.2.10
- kind: VPN
  about: on the addresses of nodes
  spec: {externalIPs: [192.0.2.1]}
  services: {vpn-demo-vpn: {}}
  want: {endpoints: *vpn, external_address: 192.0.2.1}
