# What each kind's chart and operators create, as of Cozystack v1.6.2.
#
# A kind may have:
#
#   workloads     it reports WorkloadsReady
#   inner         its chart installs a release of its own, and holds a worker of Flux until that is ready
#   hangsWhen     a template condition; what the chart applied then never becomes healthy
#   invalid       when, a template condition, and the message with which Kubernetes then refuses an object
#
# An object has one of secret, configMap, service, ingress, machine and claim, whose value is its name.
# Names, data, ports and hosts are Go templates over the scope type of scope.go.
#
#   when          a template condition; without it the object always exists
#   each          a map or list of the spec; there is one object for each entry (.Key or .Index, .Item)
#   data          the keys of a Secret or ConfigMap; entries adds more, with their own each and when
#   exposed       the Secret is a tenant secret too
#   outlives      an operator makes the Secret, and the garbage collector misses it after an uninstall
#   readableBy    the lowest tenant level that a Role lets read the object itself
#   ports         name:number[/protocol], separated by spaces
#   loadBalancer  a template condition; the Service then has a public address
#   externalIPs   the field of the spec that lists the Service's external addresses

modules:
  - {kind: Info, name: info}
  - {kind: Etcd, name: etcd, flag: etcd}
  - {kind: Ingress, name: ingress, flag: ingress}
  - {kind: Monitoring, name: monitoring, flag: monitoring}
  - {kind: SeaweedFS, name: seaweedfs, flag: seaweedfs}

kinds:
  BootBox:
    workloads: true
    objects:
      - {service: bootbox, ports: "http:80"}
      - {ingress: bootbox, host: "bootbox.{{.Host}}"}

  Bucket:
    workloads: true
    inner: true
    objects:
      - secret: "{{.Release}}-{{.Key}}"
        each: users
        data:
          BucketInfo: >-
            {"metadata":{"name":"bc-{{hash 12 .Release}}"},"spec":{"bucketName":"bucket-{{print .Namespace .Release | hash 32}}",
            "authenticationType":"KEY","secretS3":{"endpoint":"https://s3.{{.Host}}","region":"us-east-1",
            "accessKeyID":"{{.Password (print .Key "/id")}}","accessSecretKey":"{{.Password .Key}}"},"secretAzure":null,"protocols":["s3"]}}
      - secret: "{{.Release}}-{{.Key}}-credentials"
        each: users
        exposed: true
        data:
          accessKey: '{{.Password (print .Key "/id")}}'
          secretKey: "{{.Password .Key}}"
          endpoint: "s3.{{.Host}}"
          bucketName: "bucket-{{print .Namespace .Release | hash 32}}"
      - {ingress: "{{.Release}}-ui", host: "{{.PublicHost}}"}

  ClickHouse:
    workloads: true
    objects:
      - secret: "{{.Release}}-credentials"
        exposed: true
        data: {backup: '{{.Password "/backup"}}'}
        entries: &passwords
          - {each: users, data: {"{{.Key}}": "{{.UserPassword}}"}}
      - {service: "chendpoint-{{.Release}}", ports: "http:8123 tcp:9000"}

  Etcd:
    workloads: true
    objects:
      - secret: etcd-client-tls
        data: &tls {ca.crt: "{{pem.CA}}", tls.crt: "{{pem.Certificate}}", tls.key: "{{pem.Key}}"}
      - {secret: etcd-ca-tls, data: *tls}
      - {service: etcd, ports: "client:2379"}

  ExternalDNS: {inner: true}

  FoundationDB:
    workloads: true
    objects:
      - configMap: "{{.Release}}-config"
        data: {cluster-file: 'sandbox:{{hash 8 .Release}}@{{.Address "10.244.0" .Release}}:4501'}

  Harbor:
    workloads: true
    inner: true
    # An upgrade copies the class of the scanner's volume into a claim template that had none.
    hangsWhen: and (gt .Revision 1) .First.trivy.enabled .Spec.trivy.enabled (not .First.storageClass)
    objects:
      - secret: "{{.Release}}-credentials"
        exposed: true
        data:
          admin-password: '{{.Password "admin"}}'
          redis-password: '{{.Password "redis"}}'
          url: "https://{{.PublicHost}}"
      - {service: "{{.Release}}", ports: "http:80"}
      - {ingress: "{{.Release}}-ingress", host: "{{.PublicHost}}"}

  HTTPCache:
    workloads: true
    # The chart reads a value that its schema lacks.
    invalid:
      when: eq (print .Spec.replicas) "<nil>"
      message: >-
        WorkloadMonitor.cozystack.io "{{.Release}}" is invalid: spec.replicas: Invalid value: "null":
        spec.replicas in body must be of type integer: "null"
    objects:
      - {service: "{{.Release}}-haproxy", ports: "http:80", loadBalancer: .Spec.external}

  Info:
    objects:
      - secret: "kubeconfig-{{.Namespace}}"
        exposed: true
        data:
          kubeconfig: &oidcKubeconfig |
            apiVersion: v1
            kind: Config
            clusters:
            - name: cluster
              cluster:
                server: https://api.{{.Host}}
                certificate-authority-data: {{base64 pem.CA}}
            users:
            - name: oidc
              user:
                exec:
                  apiVersion: client.authentication.k8s.io/v1beta1
                  command: kubectl
                  args: [oidc-login, get-token]
            contexts:
            - name: {{.Namespace}}
              context: {cluster: cluster, user: oidc, namespace: {{.Namespace}}}
            current-context: {{.Namespace}}
      - secret: "{{.Namespace}}"
        exposed: true
        data: {token: '{{.Password "token"}}', ca.crt: "{{pem.CA}}", namespace: "{{.Namespace}}"}

  Ingress:
    workloads: true
    inner: true
    objects:
      - service: '{{trimPrefix "tenant-" .Namespace}}-ingress-controller'
        ports: "http:80 https:443"
        loadBalancer: "true"

  Kafka:
    workloads: true
    objects:
      - {secret: "{{.Release}}-cluster-ca-cert", exposed: true, outlives: true, data: &ca {ca.crt: "{{pem.CA}}"}}
      - {secret: "{{.Release}}-clients-ca-cert", exposed: true, outlives: true, data: *ca}
      - {service: "{{.Release}}-kafka-bootstrap", ports: "tcp-replication:9091 tcp-clients:9092 tcp-clientstls:9093"}
      - {service: "{{.Release}}-kafka-external-bootstrap", when: .Spec.external, ports: "tcp-external:9094", loadBalancer: "true"}

  Kubernetes:
    workloads: true
    objects:
      - secret: "{{.Release}}-admin-kubeconfig"
        exposed: true
        outlives: true
        readableBy: use
        data:
          admin.conf: '{{.Kubeconfig "kubernetes-admin" (print "https://" .PublicHost ":443")}}'
          super-admin.conf: '{{.Kubeconfig "kubernetes-super-admin" (print "https://" .PublicHost ":443")}}'
          admin.svc: '{{.Kubeconfig "kubernetes-admin" (print "https://" .Release "." .Namespace ".svc:6443")}}'
          super-admin.svc: '{{.Kubeconfig "kubernetes-super-admin" (print "https://" .Release "." .Namespace ".svc:6443")}}'
      - secret: "{{.Release}}-oidc-kubeconfig"
        when: eq (print .Spec.oidc.mode) "System"
        exposed: true
        data: {kubeconfig: *oidcKubeconfig}
      - {service: "{{.Release}}", ports: "kube-apiserver:6443"}
      - service: "{{.Release}}-ingress-nginx"
        when: and (eq (print .Spec.addons.ingressNginx.exposeMethod) "Proxied") .Spec.addons.ingressNginx.hosts
        ports: "http:80 https:443"
      - {ingress: "{{.Release}}", host: "{{.PublicHost}}"}

  KubernetesNodes:
    workloads: true

  MariaDB:
    workloads: true
    objects:
      - secret: "{{.Release}}-credentials"
        exposed: true
        data: {root: '{{.Password "root"}}'}
        entries: *passwords
      - {service: "{{.Release}}", ports: "mariadb:3306", loadBalancer: and .Spec.external (eq .Spec.replicas 1.0)}
      - {service: "{{.Release}}-primary", when: gt .Spec.replicas 1.0, ports: "mariadb:3306", loadBalancer: .Spec.external}
      - {service: "{{.Release}}-secondary", when: gt .Spec.replicas 1.0, ports: "mariadb:3306"}

  MongoDB:
    workloads: true
    objects:
      # The chart copies the password from the operator's Secret, which the first install does not find.
      - secret: "{{.Release}}-credentials"
        exposed: true
        data:
          username: databaseAdmin
          password: '{{if gt .Revision 1}}{{.Password "/admin"}}{{end}}'
          host: '{{.ServiceHost (or (and .Spec.sharding "-mongos") "-rs0")}}'
          port: "27017"
          uri: >-
            {{if gt .Revision 1}}mongodb://databaseAdmin:{{.Password "/admin"}}@
            {{- .ServiceHost (or (and .Spec.sharding "-mongos") "-rs0")}}:27017/admin
            {{- if not .Spec.sharding}}?replicaSet=rs0{{end}}{{end}}
      - {secret: "{{.Release}}-user-{{.Key}}", each: users, data: {password: "{{.UserPassword}}"}}
      - {service: "{{.Release}}-rs0", when: not .Spec.sharding, ports: "mongodb:27017", headless: true}
      - {service: "{{.Release}}-mongos", when: .Spec.sharding, ports: "mongos:27017"}
      - {service: "{{.Release}}-external", when: and .Spec.external .Spec.sharding, ports: "mongodb:27017", loadBalancer: "true"}

  Monitoring:
    workloads: true
    inner: true
    objects:
      - {secret: grafana-admin-password, exposed: true, data: {user: admin, password: '{{.Password "admin"}}'}}
      - {service: grafana-service, ports: "grafana:3000"}
      - {service: alerta, ports: "http:80"}
      - {ingress: grafana-ingress, host: "grafana.{{or .Spec.host .Host}}"}
      - {ingress: alerta, host: "alerta.{{or .Spec.host .Host}}"}

  NATS:
    workloads: true
    inner: true
    # A StatefulSet refuses another claim template.
    hangsWhen: and .First.jetstream.enabled .Spec.jetstream.enabled (ne (print .First.jetstream.size) (print .Spec.jetstream.size))
    objects:
      - {secret: "{{.Release}}-credentials", when: .Spec.users, exposed: true, entries: *passwords}
      - secret: "{{.Release}}-ca"
        when: &tlsIsOn or .Spec.tls.enabled (and .Spec.external (ne (print .Spec.tls.enabled) "false"))
        data: *tls
      - {secret: "{{.Release}}-tls", when: *tlsIsOn, data: *tls}
      - {service: "{{.Release}}", ports: "nats:4222", loadBalancer: .Spec.external}

  OpenBAO:
    workloads: true
    inner: true
    objects:
      - {service: "{{.Release}}", ports: "http:8200 https-internal:8201", loadBalancer: .Spec.external}
      - {service: "{{.Release}}-internal", ports: "http:8200 https-internal:8201", headless: true}

  OpenSearch:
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

  Postgres:
    workloads: true
    objects:
      - {secret: "{{.Release}}-credentials", when: .Spec.users, exposed: true, readableBy: use, entries: *passwords}
      - {secret: "{{.Release}}-ca", data: *ca}
      - {service: "{{.Release}}-rw", ports: "postgres:5432"}
      - {service: "{{.Release}}-ro", ports: "postgres:5432"}
      - {service: "{{.Release}}-r", ports: "postgres:5432"}
      - {service: "{{.Release}}-external-write", when: .Spec.external, ports: "postgres:5432", loadBalancer: "true"}

  Qdrant:
    workloads: true
    inner: true
    objects:
      - {secret: "{{.Release}}-apikey", exposed: true, data: {api-key: '{{.Password "key"}}'}}
      - {secret: "{{.Release}}-ca", when: *tlsIsOn, data: *tls}
      - {secret: "{{.Release}}-tls", when: *tlsIsOn, data: *tls}
      - {service: "{{.Release}}", ports: "http:6333 grpc:6334", loadBalancer: .Spec.external}
      - {service: "{{.Release}}-headless", ports: "http:6333 grpc:6334", headless: true}

  RabbitMQ:
    workloads: true
    objects:
      - secret: "{{.Release}}-default-user"
        exposed: true
        outlives: true
        data: {username: "default_user_{{hash 12 .Release}}", password: '{{.Password "/default"}}'}
      - secret: "{{.Release}}-{{kebab .Key}}-credentials"
        each: users
        exposed: true
        data: {username: "{{.Key}}", password: "{{.UserPassword}}"}
      - {service: "{{.Release}}", ports: "amqp:5672 management:15672", loadBalancer: .Spec.external}

  Redis:
    workloads: true
    objects:
      - {secret: "{{.Release}}-auth", when: .Spec.authEnabled, exposed: true, data: {password: '{{.Password "auth"}}'}}
      - {service: "rfrm-{{.Release}}", ports: "redis:6379"}
      - {service: "rfrs-{{.Release}}", ports: "redis:6379"}
      - {service: "rfs-{{.Release}}", ports: "sentinel:26379"}
      - {service: "{{.Release}}-external-lb", when: .Spec.external, ports: "redis:6379", loadBalancer: "true"}

  SeaweedFS:
    workloads: true
    inner: true
    objects:
      - {service: seaweedfs-s3, ports: "swfs-s3:8333"}
      - {ingress: ingress-seaweedfs-s3, host: '{{or .Spec.host (print "s3." .Host)}}'}

  TCPBalancer:
    workloads: true
    objects:
      - {service: "{{.Release}}-haproxy", ports: "http:80 https:443 kubernetes:6443 talos:50000", loadBalancer: .Spec.external}

  Tenant: {}

  VirtualPrivateCloud:
    objects:
      - configMap: "{{.Release}}-subnets"
        readableBy: view
        entries:
          - each: subnets
            data:
              "{{or .Key .Item.name}}.ID": >-
                subnet-{{print .Namespace "/vpc-" (print .Namespace "/" .Release | hash 6) "/" (or .Key .Item.name) | hash 8}}
              "{{or .Key .Item.name}}.CIDR": '{{or .Item.cidr ""}}'

  VMDisk:
    workloads: true
    objects:
      - {claim: "{{.Release}}"}

  VMInstance:
    workloads: true
    objects:
      - {machine: "{{.Release}}", when: ne (print .Spec.runStrategy) "Halted"}
      - {secret: "{{.Release}}-cloud-init", when: .Spec.cloudInit, data: {userdata: "{{.Spec.cloudInit}}"}}
      - secret: "{{.Release}}-ssh-keys"
        when: .Spec.sshKeys
        entries:
          - {each: sshKeys, data: {"key{{.Index}}": "{{.Item}}"}}
      - service: "{{.Release}}"
        ports: >-
          {{if and .Spec.external .Spec.externalPorts}}{{range .Spec.externalPorts}}port-{{.}}:{{printf "%.0f" .}} {{end}}
          {{- else}}:65535{{end}}
        loadBalancer: .Spec.external
        headless: true

  VPN:
    workloads: true
    objects:
      - secret: "{{.Release}}-urls"
        exposed: true
        entries:
          - each: users
            data:
              "{{.Key}}": 'ss://{{print "chacha20-ietf-poly1305:" .UserPassword | base64url}}@{{.PublicHost}}:40000/?outline=1#{{.Release}}'
      - service: "{{.Release}}-vpn"
        ports: "accessport-tcp:40000 accessport-udp:40000/UDP"
        loadBalancer: not .Spec.externalIPs
        externalIPs: externalIPs
