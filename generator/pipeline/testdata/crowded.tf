terraform {
  required_providers {
    cozystack = { source = "terraformprovidercozystack/cozystack" }
  }
}

resource "cozystack_crowded" "example" {
  name      = "example"
  namespace = "tenant-root"

  import       = { default = { func = "x" } }
  source       = { upload = {} }
  matrix       = [[1, 2], []]
  routes       = { a = [{ via = "b", weight = 0.5, tags = null, options = jsonencode({ c = 1 }) }] }
  patches      = [jsonencode({})]
  subnets_list = [{ name = "a" }]
  users        = { a = { password_wo = "secret", password_wo_version = "1" } }
}
