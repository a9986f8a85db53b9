variable "cloudflare_token" {
  type      = string
  sensitive = true
}

resource "cozystack_externaldns" "public" {
  name      = "public-dns"
  namespace = "tenant-root"

  dns_provider   = "cloudflare"
  domain_filters = ["example.com"]
  cloudflare     = jsonencode({ apiToken = var.cloudflare_token })
}
