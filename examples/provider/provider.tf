terraform {
  required_providers {
    cozystack = { source = "terraformprovidercozystack/cozystack" }
  }
}

provider "cozystack" {
  config_path = "~/.kube/config"

  # For resources that name no namespace of their own.
  namespace = "tenant-root"
}
