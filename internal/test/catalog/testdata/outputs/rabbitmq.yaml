- kind: RabbitMQ
  about: a user whose Secret has another name
  labels:
    rabbitmq-demo-app-credentials: {apps.cozystack.io/user-secret: "true"}
    rabbitmq-demo-order-service-credentials: {apps.cozystack.io/user-secret: "true"}
  spec: {external: true, users: {app: {}, orderService: {}}}
  secrets:
    rabbitmq-demo-default-user: {username: default_user_x, password: hush-1}
    rabbitmq-demo-app-credentials: {username: app, password: hush-2}
    rabbitmq-demo-order-service-credentials: {username: orderService, password: hush-3}
  services: {rabbitmq-demo: {status: {loadBalancer: {ingress: [{ip: 192.0.2.10}]}}}}
  want:
    credentials: {app: hush-2, orderService: hush-3}
    admin_credentials: {username: default_user_x, password: hush-1}
    endpoints: {host: rabbitmq-demo.tenant-acme.svc.cozy.local, port: 5672, management_port: 15672, tls_port: null, management_tls_port: null}
    external_address: 192.0.2.10
- kind: RabbitMQ
  about: TLS alone
  releases: [v1.7]
  version: v1.7.0
  spec: {tls: {enabled: true, disableNonTLSListeners: true}}
  labels: {rabbitmq-demo.tenant-ca: {internal.cozystack.io/tenant-ca: "true"}}
  secrets: {rabbitmq-demo.tenant-ca: {ca.crt: PEM}, rabbitmq-demo-default-user: {username: default_user_x, password: hush-1}}
  services: {rabbitmq-demo: {}}
  want:
    ca_certificate: PEM
    admin_credentials: {username: default_user_x, password: hush-1}
    endpoints: {host: rabbitmq-demo.tenant-acme.svc.cozy.local, port: null, management_port: null, tls_port: 5671, management_tls_port: 15671}
