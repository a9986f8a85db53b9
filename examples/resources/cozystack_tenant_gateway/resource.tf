resource "cozystack_tenant_gateway" "partners" {
  name                = "partners"
  namespace           = "tenant-root"
  apex                = "partners.example.org"
  cert_mode           = "existingSecret"
  wildcard_secret_ref = { name = "partners-tls" }
}
