# The tenant, or one above it, must have `seaweedfs = true`.
resource "cozystack_bucket" "assets" {
  name      = "assets"
  namespace = "tenant-root"

  users = {
    uploader = {}
    website  = { readonly = true }
  }
}
