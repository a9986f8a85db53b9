data "cozystack_externaldns" "public" {
  name      = "public-dns"
  namespace = "tenant-root"
}
