variable "license_key" {
  type      = string
  ephemeral = true
}

resource "cozystack_tenant_secret" "license" {
  name      = "license"
  namespace = "tenant-root"

  # This reaches neither the plan nor the state. Change the version to send it again.
  data_wo         = { key = var.license_key }
  data_wo_version = "1"
}
