data "cozystack_openbao" "vault" {
  name      = "vault"
  namespace = "tenant-root"
}
