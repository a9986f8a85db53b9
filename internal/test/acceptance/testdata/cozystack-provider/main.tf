resource "cozystack_bucket" "assets" {
  name      = "assets"
  namespace = "tenant-root"
  users     = { ci = {}, web = { readonly = true } }
}

resource "cozystack_clickhouse" "stats" {
  name      = "stats"
  namespace = "tenant-root"
  shards    = 2
  users     = { app = { password = "example-password" } }
}

resource "cozystack_foundationdb" "keys" {
  name      = "keys"
  namespace = "tenant-root"
  storage   = { size = "32Gi" }
}

resource "cozystack_harbor" "registry" {
  name      = "registry"
  namespace = "tenant-root"
}

resource "cozystack_httpcache" "edge" {
  name      = "edge"
  namespace = "tenant-root"
  endpoints = ["10.0.0.1:80"]
}

resource "cozystack_kafka" "events" {
  name      = "events"
  namespace = "tenant-root"
  topics    = [{ name = "orders", partitions = 3, replicas = 2 }]
}

resource "cozystack_kubernetes" "prod" {
  name          = "prod"
  namespace     = "tenant-root"
  node_groups   = { md0 = { max_replicas = 4, roles = ["ingress-nginx"] } }
  talos         = { image_factory_url = "https://mirror.example" }
  control_plane = { api_server = { extra_args = ["--v=2"] } }
}

resource "cozystack_kubernetes_nodes" "gpu" {
  name      = "prod-gpu"
  namespace = "tenant-root"
  cluster   = "prod"
  gpus      = [{ name = "nvidia.com/AD102GL_L40S" }]
}

resource "cozystack_mariadb" "shop" {
  name      = "shop"
  namespace = "tenant-root"
  users     = { app = { password = "example-password", max_user_connections = 20 } }
  databases = { app = { roles = { admin = ["app"] } } }
}

resource "cozystack_mongodb" "docs" {
  name      = "docs"
  namespace = "tenant-root"
  users     = { app = {} }
  databases = { app = { roles = { admin = ["app"] } } }
}

resource "cozystack_nats" "bus" {
  name      = "bus"
  namespace = "tenant-root"
  tls       = { enabled = true }
}

resource "cozystack_openbao" "vault" {
  name      = "vault"
  namespace = "tenant-root"
  ui        = false
}

resource "cozystack_opensearch" "logs" {
  name      = "logs"
  namespace = "tenant-root"
  users     = { app = { roles = ["readall"] } }
}

resource "cozystack_postgres" "db" {
  name           = "db"
  namespace      = "tenant-root"
  version        = "v17"
  storage_class  = "local"
  users          = { app = { password = "example-password" }, report = {} }
  databases      = { app = { roles = { admin = ["app"] } } }
  wait_for_ready = true
}

resource "cozystack_qdrant" "vectors" {
  name      = "vectors"
  namespace = "tenant-root"
  resources = { cpu = "500m", memory = "1Gi" }
}

resource "cozystack_rabbitmq" "queue" {
  name      = "queue"
  namespace = "tenant-root"
  users     = { app = {} }
  vhosts    = { app = { roles = { admin = ["app"] } } }
}

resource "cozystack_redis" "cache" {
  name         = "cache"
  namespace    = "tenant-root"
  replicas     = 2
  wait_timeout = "20m"
}

resource "cozystack_tcpbalancer" "front" {
  name           = "front"
  namespace      = "tenant-root"
  whitelist_http = true
  whitelist      = ["10.0.0.0/8"]
}

resource "cozystack_tenant" "team" {
  name       = "team"
  namespace  = "tenant-root"
  monitoring = true
  gateway    = false
}

resource "cozystack_vmdisk" "boot" {
  name      = "boot"
  namespace = "tenant-root"
  source    = { http = { url = "https://images.example/ubuntu.img" } }
  storage   = "20Gi"
}

resource "cozystack_vminstance" "web" {
  name      = "web"
  namespace = "tenant-root"
  disks     = [{ name = "boot" }]
}

resource "cozystack_vpc" "net" {
  name      = "net"
  namespace = "tenant-root"
  subnets   = [{ name = "a", cidr = "172.16.0.0/24" }]
}

resource "cozystack_vpn" "access" {
  name      = "access"
  namespace = "tenant-root"
  users     = { alice = {} }
}

data "cozystack_redis" "cache" {
  name      = "cache"
  namespace = "tenant-root"
}
