resource "cozystack_tenant" "root" {
  name      = "root"
  namespace = "tenant-root"

  lifecycle {
    prevent_destroy = true
  }
}

resource "cozystack_tenant" "shop" {
  name      = "shop"
  namespace = "tenant-root"
}
