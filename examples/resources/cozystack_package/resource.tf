resource "cozystack_package" "catalog" {
  name = cozystack_package_source.catalog.name

  # Terraform owns only this one value. Others that are stored in the package stay.
  components = jsonencode({
    operator = { values = { replicas = 2 } }
  })
}
