data "cozystack_tcpbalancer" "front" {
  name      = "front"
  namespace = "tenant-root"
}
