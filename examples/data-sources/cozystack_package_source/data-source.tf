data "cozystack_package_source" "catalog" {
  name = "example.catalog"
}
