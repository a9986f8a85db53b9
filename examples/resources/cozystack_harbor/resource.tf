# The tenant, or one above it, must have `seaweedfs = true`.
resource "cozystack_harbor" "registry" {
  name      = "registry"
  namespace = "tenant-root"

  host = "registry.example.com"

  # With the scanner on, Harbor can be updated only if it was created with a class.
  storage_class = "replicated"
  trivy         = { enabled = true, size = "10Gi" }
}
