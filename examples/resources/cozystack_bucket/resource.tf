resource "cozystack_bucket" "assets" {
  name      = "assets"
  namespace = "tenant-root"

  users = {
    uploader = {}
    website  = { readonly = true }
  }
}
