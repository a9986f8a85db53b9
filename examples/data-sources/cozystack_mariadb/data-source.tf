data "cozystack_mariadb" "blog" {
  name      = "blog"
  namespace = "tenant-root"
}
