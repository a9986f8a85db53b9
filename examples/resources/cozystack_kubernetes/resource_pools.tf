# For Cozystack v1.7 and later.
# The tenant, or one above it, must have `etcd = true`.
resource "cozystack_kubernetes" "production" {
  name      = "production"
  namespace = "tenant-root"
  version   = "v1.35"

  addons = {
    cert_manager  = { enabled = true }
    ingress_nginx = { enabled = true, hosts = ["app.example.com"] }
  }
}

resource "cozystack_kubernetes_nodes" "general" {
  name      = "${cozystack_kubernetes.production.name}-general"
  namespace = cozystack_kubernetes.production.namespace
  cluster   = cozystack_kubernetes.production.name
  version   = cozystack_kubernetes.production.version

  instance_type = "u1.large"
  min_replicas  = 2
  max_replicas  = 6
  roles         = ["ingress-nginx"]
}
