# For Cozystack up to v1.6.
# The tenant, or one above it, must have `etcd = true`.
resource "cozystack_kubernetes" "production" {
  name      = "production"
  namespace = "tenant-root"
  version   = "v1.35"

  node_groups = {
    general = {
      instance_type = "u1.large"
      min_replicas  = 2
      max_replicas  = 6
      roles         = ["ingress-nginx"]
    }
  }

  addons = {
    cert_manager  = { enabled = true }
    ingress_nginx = { enabled = true, hosts = ["app.example.com"] }
  }
}
