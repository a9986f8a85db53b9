resource "cozystack_harbor" "registry" {
  name      = "registry"
  namespace = "tenant-root"

  host  = "registry.example.com"
  trivy = { enabled = true, size = "10Gi" }
}
