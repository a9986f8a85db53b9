resource "cozystack_package_source" "catalog" {
  name       = "example.catalog"
  source_ref = { kind = "GitRepository", name = "catalog", namespace = "cozy-system", path = "packages" }

  variants = [{
    name = "default"
    components = [
      { name = "operator", path = "system/operator", install = { namespace = "example-system" } },
      { name = "wiki", path = "apps/wiki" },
    ]
  }]
}
