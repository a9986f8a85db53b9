resource "cozystack_openbao" "vault" {
  name      = "vault"
  namespace = "tenant-root"

  replicas = 3
  size     = "10Gi" # cannot change later
}
