data "cozystack_package" "catalog" {
  name = "example.catalog"
}
