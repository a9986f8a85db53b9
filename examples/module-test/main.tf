# A module with a test that needs no cluster:
#
#   cozysandbox --kubeconfig /tmp/sandbox.yaml &
#   export KUBECONFIG=/tmp/sandbox.yaml
#   terraform init && terraform test

terraform {
  required_providers {
    cozystack = { source = "terraformprovidercozystack/cozystack" }
  }
}

variable "name" {
  description = "The name of the server, its database and its user."
  type        = string
}

variable "production" {
  description = "Whether to run three instances instead of one."
  type        = bool
  default     = false
}

resource "cozystack_postgres" "this" {
  name      = var.name
  namespace = "tenant-root"
  version   = "v18"
  replicas  = var.production ? 3 : 1

  users     = { (var.name) = {} }
  databases = { (var.name) = { roles = { admin = [var.name] } } }
}

output "host" {
  value = cozystack_postgres.this.endpoints.host
}
