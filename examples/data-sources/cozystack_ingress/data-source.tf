data "cozystack_ingress" "web" {
  name      = "ingress"
  namespace = "tenant-web"
}
