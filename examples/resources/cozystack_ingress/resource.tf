resource "cozystack_tenant" "web" {
  name      = "web"
  namespace = "tenant-root"
  ingress   = true
}

# The tenant makes this module. The resource adopts and configures it.
resource "cozystack_ingress" "web" {
  name      = "ingress"
  namespace = cozystack_tenant.web.status_namespace

  replicas  = 3
  whitelist = ["198.51.100.0/24"]
}
