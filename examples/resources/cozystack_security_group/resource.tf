# This lets the office in. It keeps nobody out who could connect before.
resource "cozystack_security_group" "orders" {
  name        = "orders"
  namespace   = "tenant-root"
  attachments = [{ kind = "Postgres", name = "orders" }]

  ingress = [{
    from_cidr = ["192.0.2.0/24"]
    to_ports  = [{ ports = [{ port = "5432", protocol = "TCP" }] }]
  }]
}
