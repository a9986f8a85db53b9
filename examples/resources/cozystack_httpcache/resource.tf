resource "cozystack_httpcache" "edge" {
  name      = "edge"
  namespace = "tenant-root"

  size      = "20Gi"
  endpoints = ["192.0.2.21:80", "192.0.2.22:80"]
}
