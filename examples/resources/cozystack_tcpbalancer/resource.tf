resource "cozystack_tcpbalancer" "front" {
  name      = "front"
  namespace = "tenant-root"
  external  = true

  http_and_https = {
    mode      = "tcp"
    endpoints = ["192.0.2.31", "192.0.2.32"]
  }
}
